import { listOf, textOf } from '../../../contract/tool-input.ts';
import { toolLabel } from '../../../contract/tool-label.ts';
import type { PermissionRequest } from '../../../contract/views/continue.ts';
import type { Session } from '../../../contract/views/session.ts';
import { call } from '../../client/engine.ts';
import { Button } from '../../ui/button.tsx';
import { shortPath } from '../../ui/format.ts';
import { createKeptState } from '../../ui/kept-state.ts';
import { attempt } from '../../ui/toasts.tsx';
import { ToolBody } from '../reader/tool-detail.tsx';
import { type Answer, QuestionsForm } from './questions-form.tsx';
import { useLive } from './store.ts';

const useReason = createKeptState('');

/** The form for the first thing that Claude is waiting on, if there is one. */
export function PendingRequest({ session }: { session: Session }) {
  const requests = useLive(({ states }) => states.get(session.key)?.requests);
  const first = requests?.[0];
  return first && <PermissionForm key={first.id} session={session} request={first} waiting={requests.length} />;
}

function PermissionForm({
  session,
  request,
  waiting,
}: {
  session: Session;
  request: PermissionRequest;
  waiting: number;
}) {
  const { id, tool, input, hunks, suggestion } = request;
  const [reason, setReason] = useReason(id);
  const answer = (given: Answer): void =>
    attempt(call('continue.answer', { session: session.key, request: id, ...given }));
  if (tool === 'AskUserQuestion')
    return <QuestionsForm request={id} questions={listOf(input.questions)} onAnswer={answer} />;

  const isPlan = tool === 'ExitPlanMode';
  const path = textOf(input.file_path);
  const file = tool === 'Write' ? { path, content: textOf(input.content), startLine: 1 } : null;
  return (
    <form
      className="strip asking stack"
      aria-label={isPlan ? 'Plan approval' : 'Permission request'}
      onSubmit={(event) => {
        event.preventDefault();
        answer({ decision: 'deny', reason });
      }}
    >
      <div className="line">
        <strong className="grow wrap">
          {isPlan ? (
            'Go ahead with this plan?'
          ) : (
            <>
              Allow {toolLabel(tool)} {path && <code>{shortPath(path, session.cwd)}</code>}?
            </>
          )}
        </strong>
        {waiting > 1 && <span className="badge">1 of {waiting}</span>}
      </div>
      <div className="asking-body stack tight" tabIndex={0}>
        <ToolBody
          detail={{
            name: tool,
            input,
            hunks,
            file,
            plan: textOf(input.plan),
            output: null,
            outputIncomplete: false,
            images: [],
            answers: {},
          }}
        />
      </div>
      {request.reason && <span className="muted">{request.reason}</span>}
      {suggestion && !isPlan && <span className="muted wrap">Suggested: {suggestion}.</span>}
      <div className="line wraps">
        <Button tone="primary" onClick={() => answer({ decision: 'allow', mode: isPlan ? 'default' : undefined })}>
          {isPlan ? 'Approve' : 'Allow once'}
        </Button>
        {isPlan && (
          <Button onClick={() => answer({ decision: 'allow', mode: 'acceptEdits' })}>Approve and accept edits</Button>
        )}
        {suggestion && !isPlan && (
          <Button onClick={() => answer({ decision: 'allow-as-suggested' })}>Allow as suggested</Button>
        )}
        <input
          className="input reason"
          aria-label="Reason"
          placeholder="Or say what to do instead"
          value={reason}
          onChange={(event) => setReason(event.target.value)}
        />
        <Button type="submit">{isPlan ? 'Keep planning' : 'Deny'}</Button>
      </div>
    </form>
  );
}
