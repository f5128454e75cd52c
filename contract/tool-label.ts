const LABELS = new Map([
  ['', 'Result'],
  ['TodoWrite', 'To-dos'],
  ['ExitPlanMode', 'Plan'],
  ['AskUserQuestion', 'Question'],
  ['Task', 'Agent'],
]);

/** What people call a tool. */
export function toolLabel(name: string): string {
  return LABELS.get(name) ?? name.replace(/^mcp__(.+?)__/, '$1 · ');
}
