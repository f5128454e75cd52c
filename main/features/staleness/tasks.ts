import type { Conversation } from '../../transcript/conversation.ts';
import { asArray, asObject, asString } from '../../transcript/json.ts';
import { toolExchange } from '../../transcript/tools.ts';

interface Task {
  subject: string | null;
  status: unknown;
}

const TASK_TOOLS = new Set(['TodoWrite', 'TaskCreate', 'TaskUpdate']);

/** Claude's task list as it ended up. `TodoWrite` gives a whole list, and the other tools one task each. */
export function tasksOf(conversation: Conversation): { done: string[]; open: string[] } {
  let todos: Task[] = [];
  const tasks = new Map<unknown, Task>();
  for (const entry of conversation.history) {
    if (entry.kind !== 'tool_use' || !TASK_TOOLS.has(entry.label)) continue;
    const { call, result } = toolExchange(conversation, entry);
    const detail = asObject(result?.detail);
    if (!call || result?.isError || detail.success === false) continue;
    const { input, name } = call;
    if (name === 'TodoWrite') {
      todos = asArray(input.todos)
        .map(asObject)
        .map(({ content, status }) => ({ subject: asString(content), status }));
      continue;
    }
    const id = name === 'TaskCreate' ? (asObject(detail.task).id ?? entry) : input.taskId;
    const earlier = name === 'TaskCreate' ? undefined : tasks.get(id);
    tasks.set(id, {
      subject: asString(input.subject) ?? earlier?.subject ?? null,
      status: input.status ?? earlier?.status,
    });
  }
  const all = [...todos, ...tasks.values()].filter(({ status }) => status !== 'deleted');
  const subjects = (done: boolean): string[] =>
    all.filter(({ status }) => (status === 'completed') === done).flatMap(({ subject }) => subject ?? []);
  return { done: subjects(true), open: subjects(false) };
}
