import type { ComponentProps } from 'react';

type TextFieldProps = Omit<ComponentProps<'input'>, 'onChange'> & {
  label: string;
  hint?: string;
  onChange: (value: string) => void;
};

export function TextField({ label, hint, onChange, ...rest }: TextFieldProps) {
  return (
    <div className="stack tight grow">
      <label className="field">
        <span>{label}</span>
        <input className="input" onChange={(event) => onChange(event.target.value)} {...rest} />
      </label>
      {hint && <span className="muted small">{hint}</span>}
    </div>
  );
}

export function TextArea({
  label,
  onChange,
  ...rest
}: Omit<ComponentProps<'textarea'>, 'onChange'> & { label: string; onChange: (value: string) => void }) {
  return (
    <label className="field">
      <span>{label}</span>
      <textarea className="input" onChange={(event) => onChange(event.target.value)} {...rest} />
    </label>
  );
}
