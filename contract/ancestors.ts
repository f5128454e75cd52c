/** `start`, its parent, and so on. Transcripts can name each other as parents, and a cycle ends the walk. */
export function ancestorsOf<Member>(start: Member, parentOf: (member: Member) => Member | null | undefined): Member[] {
  const line = new Set([start]);
  for (const member of line) line.add(parentOf(member) ?? member);
  return [...line];
}
