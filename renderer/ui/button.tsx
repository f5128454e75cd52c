import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

type ButtonProps = ComponentProps<'button'>;

export function Button({ tone, className = '', ...rest }: ButtonProps & { tone?: 'primary' | 'danger' | 'quiet' }) {
  return <button type="button" className={`button ${tone ?? ''} ${className}`} {...rest} />;
}

export function IconButton({ icon: Icon, label, ...rest }: ButtonProps & { icon: LucideIcon; label: string }) {
  return (
    <button type="button" className="button icon" aria-label={label} title={label} {...rest}>
      <Icon />
    </button>
  );
}

export function LinkButton(props: ButtonProps) {
  return <button type="button" className="link" {...props} />;
}

export function Check({
  checked,
  onChange,
  children,
}: {
  checked: boolean;
  onChange: (checked: boolean) => void;
  children: ReactNode;
}) {
  return (
    <label className="check">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.target.checked)} />
      <span>{children}</span>
    </label>
  );
}

interface SelectProps<Value> {
  label: string;
  value: Value;
  options: readonly (readonly [value: Value, label: string])[];
  onChange: (value: Value) => void;
  className?: string;
}

export function Select<Value extends string>({
  label,
  value,
  options,
  onChange,
  className = 'select',
}: SelectProps<Value>) {
  return (
    <select
      className={className}
      aria-label={label}
      value={value}
      onChange={(event) => onChange(options[event.target.selectedIndex]?.[0] ?? value)}
    >
      {options.map(([each, text]) => (
        <option key={each} value={each}>
          {text}
        </option>
      ))}
    </select>
  );
}
