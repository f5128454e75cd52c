import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Query } from '../client/use-query.ts';

export function Empty({ icon: Icon, title, children }: { icon: LucideIcon; title: string; children?: ReactNode }) {
  return (
    <div className="empty">
      <Icon />
      <h2>{title}</h2>
      {children}
    </div>
  );
}

export function Fault({ children }: { children: ReactNode }) {
  return children ? (
    <p className="fault" role="alert">
      {children}
    </p>
  ) : null;
}

export function Busy({ children = 'Loading…' }: { children?: ReactNode }) {
  return (
    <div className="line muted" role="status">
      <span className="spinner" />
      {children}
    </div>
  );
}

interface AnswerProps<Value> {
  query: Query<Value>;
  /** For an answer that would mislead beside another input: it is dropped as soon as the input changes. */
  onlyCurrent?: boolean;
  children: (value: Value) => ReactNode;
}

/** A query's loading and error states, and then its answer. */
export function Answer<Value>({ query, onlyCurrent, children }: AnswerProps<Value>) {
  if (onlyCurrent && !query.isCurrent) return <Busy />;
  if (query.error !== undefined) return <Fault>{query.error}</Fault>;
  return query.value === undefined ? <Busy /> : children(query.value);
}
