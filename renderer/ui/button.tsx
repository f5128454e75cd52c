import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, MouseEvent, ReactNode } from 'react';

interface ButtonProps extends ComponentProps<'button'> {
  /** It steps through something, so quick clicks each count. */
  repeats?: boolean;
}

/** By the second click of a double click, another button can have taken the place of the first. */
function ignoreRepeat(event: MouseEvent): void {
  if (event.detail < 2) return;
  event.preventDefault();
  event.stopPropagation();
}

function PlainButton({ repeats, ...rest }: ButtonProps) {
  return <button type="button" onClickCapture={repeats ? undefined : ignoreRepeat} {...rest} />;
}

export function Button({ tone, className = '', ...rest }: ButtonProps & { tone?: 'primary' | 'danger' | 'quiet' }) {
  return <PlainButton className={`button ${tone ?? ''} ${className}`} {...rest} />;
}

export function IconButton({ icon: Icon, label, ...rest }: ButtonProps & { icon: LucideIcon; label: string }) {
  return (
    <PlainButton className="button icon" aria-label={label} title={label} {...rest}>
      <Icon />
    </PlainButton>
  );
}

export function LinkButton(props: ButtonProps) {
  return <PlainButton className="link" {...props} />;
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
