import './composer.css';
import { Clock, CornerDownLeft, Square, X } from 'lucide-react';
import { useEffect, useState } from 'react';
import { useShallow } from 'zustand/shallow';
import type { NoticeChoice, PermissionMode } from '../../../contract/views/continue.ts';
import type { Session } from '../../../contract/views/session.ts';
import type { StalenessReport } from '../../../contract/views/staleness.ts';
import { count } from '../../../contract/words.ts';
import { call } from '../../client/engine.ts';
import { useFocusCount } from '../../client/use-focus-count.ts';
import { useQuery } from '../../client/use-query.ts';
import { Button, IconButton, Select } from '../../ui/button.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { StaleAdvice } from '../staleness/stale-advice.tsx';
import { NO_DRAFT, returnToDraft, setDraft, useDraft } from './drafts.ts';
import { PermissionForm } from './permission-form.tsx';
import { PromptBox } from './prompt-box.tsx';
import { sendPrompt } from './send.ts';
import { MODES, useIsWorking, useLive } from './store.ts';
import { BlockerStrip, CautionStrip, ProblemStrip } from './strips.tsx';
import { parseTypedCommand } from './typed-commands.ts';

function placeholderFor({ started, inStore }: Session, isWorking: boolean): string {
  if (isWorking) return 'Queue the next message…';
  if (!started) return 'What should Claude do?';
  return inStore ? 'Continue this conversation…' : 'Continue, and restore it to Claude Code…';
}

export function Composer({ session, report }: { session: Session; report: StalenessReport | undefined }) {
  const { key } = session;
  const draft = useDraft(key);
  const isWorking = useIsWorking(key);
  const { phase, requests, queued, notices, problem, backgroundTasks } = useLive(
    useShallow(({ states }) => ({ ...states.get(key), rows: undefined })),
  );
  const focusCount = useFocusCount();
  const check = useQuery(
    'continue.check',
    { session: key },
    JSON.stringify([focusCount, isWorking || session, phase === 'closed']),
  );
  const mode = useLive(({ modes }) => modes.get(key)) ?? check.value?.mode ?? 'default';
  const model = useLive(({ models }) => models.get(key) ?? '');
  const models = useQuery('continue.complete', { session: key, kind: 'model', text: '' }, phase === 'idle').value ?? [];
  const [notice, setNotice] = useState<NoticeChoice | null>({});
  const blocker = check.value?.blocker;
  const typed = parseTypedCommand(draft.text);
  const canSend = (draft.text.trim() !== '' || draft.images.length > 0) && (!blocker || typed !== null);

  useEffect(() => {
    const interrupt = (event: KeyboardEvent): void => {
      if (event.key === 'Escape' && !event.defaultPrevented && !document.querySelector('dialog[open]'))
        attempt(call('continue.interrupt', { session: key }));
    };
    if (isWorking) window.addEventListener('keydown', interrupt);
    return () => window.removeEventListener('keydown', interrupt);
  }, [key, isWorking]);

  async function submit(): Promise<void> {
    if (!canSend) return;
    setDraft(key, typed ? { text: '' } : NO_DRAFT);
    try {
      await (typed ? typed.command.run(session, typed.argument) : sendPrompt(key, draft, notice ?? undefined, mode));
      if (notice?.edited !== undefined) setNotice({});
    } catch (error) {
      returnToDraft(key, typed ? { ...draft, images: [] } : draft);
      check.refresh();
      throw error;
    }
  }

  function chooseMode(chosen: PermissionMode): void {
    useLive.setState(({ modes }) => ({ modes: new Map(modes).set(key, chosen) }));
    attempt(call('continue.setMode', { session: key, mode: chosen }));
  }

  return (
    <section className="composer-dock" aria-label="Composer">
      <div className="composer">
        <div className="strips">
          {requests?.[0] && (
            <PermissionForm key={requests[0].id} session={session} request={requests[0]} waiting={requests.length} />
          )}
          {problem && <ProblemStrip session={session} problem={problem} launch={check.value?.launch ?? {}} />}
          {notices?.map((text) => (
            <p key={text} className="strip" role="status">
              {text}
            </p>
          ))}
          {blocker && (
            <BlockerStrip
              session={session}
              blocker={blocker}
              mainWorktree={check.value?.mainWorktree ?? null}
              onChange={check.refresh}
            />
          )}
          {!isWorking &&
            check.value?.cautions.map((caution) => (
              <CautionStrip key={caution.code} session={session} caution={caution} />
            ))}
          {!isWorking && report && (
            <StaleAdvice session={session} report={report} notice={notice} onNotice={setNotice} />
          )}
          {queued?.map(({ id, text }) => (
            <div key={id} className="strip line">
              <Clock className="muted" />
              <span className="grow clip">Queued: {text}</span>
              <IconButton
                icon={X}
                label="Remove from the queue"
                onClick={() => attempt(call('continue.unqueue', { session: key, id }))}
              />
            </div>
          ))}
        </div>
        <PromptBox
          session={key}
          draft={draft}
          placeholder={placeholderFor(session, isWorking)}
          onSubmit={() => attempt(submit())}
        />
        <div className="composer-foot line">
          <Select
            label="Model"
            value={model}
            options={[
              ['', session.model?.replace(/^claude-|-\d{8}$/g, '') ?? 'Default model'],
              ...new Map([
                ...(model ? [[model, model] as const] : []),
                ...models.map(({ value, label }) => [value, label] as const),
              ]),
            ]}
            onChange={(value) => useLive.setState((state) => ({ models: new Map(state.models).set(key, value) }))}
          />
          <Select label="Permission mode" value={mode} options={MODES} onChange={chooseMode} />
          <span className="grow muted small clip">
            {backgroundTasks ? count(backgroundTasks, 'background task') : ''}
          </span>
          {isWorking && (
            <Button title="Esc" onClick={() => attempt(call('continue.interrupt', { session: key }))}>
              <Square />
              Stop
            </Button>
          )}
          <Button tone="primary" disabled={!canSend} onClick={() => attempt(submit())}>
            {isWorking ? 'Queue' : session.started ? 'Continue' : 'Start'}
            <CornerDownLeft />
          </Button>
        </div>
      </div>
    </section>
  );
}
