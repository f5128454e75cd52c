/** A path on one line. Where it does not fit it loses its start, since the end names the file. */
export function Path({ children, title = children }: { children: string; title?: string }) {
  return (
    <code className="clip from-start" title={title}>
      <bdi dir="ltr">{children}</bdi>
    </code>
  );
}
