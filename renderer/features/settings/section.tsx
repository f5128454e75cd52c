import type { ReactNode } from 'react';

export function Section({ title, hint, children }: { title: string; hint?: string; children: ReactNode }) {
  return (
    <section className="setting-section stack">
      <div>
        <h3>{title}</h3>
        {hint && <p className="muted wrap">{hint}</p>}
      </div>
      {children}
    </section>
  );
}
