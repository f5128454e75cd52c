import './composer.css';
import { Clock, CornerDownLeft, Square, X } from 'lucide-react';
import { useEffect } from 'react';
import { useShallow } from 'zustand/shallow';
import type { NoticeChoice } from '../../../contract/views/continue.ts';
import type { Session } from '../../../contract/views/session.ts';
import type { StalenessReport } from '../../../contract/views/staleness.ts';
import { count } from '../../../contract/words.ts';
import { call } from '../../client/engine.ts';
import { useFocusCount } from '../../client/use-focus-count.ts';
import { useQuery } from '../../client/use-query.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { isDialogOpen } from '../../ui/dialog.tsx';
import { createKeptState } from '../../ui/kept-state.ts';
import { attempt } from '../../ui/toasts.tsx';
import { StaleAdvice } from '../staleness/stale-advice.tsx';
import { useDraft } from './drafts.ts';
import { PendingRequest } from './permission-form.tsx';
import { PromptBox } from './prompt-box.tsx';
import { sendDraft } from './send.ts';
import { useIsWorking, useLive } from './store.ts';
import { BlockerStrip, CautionStrip, ProblemStrip } from './strips.tsx';
import { ModelSelect, ModeSelect } from './turn-selects.tsx';
import { parseTypedCommand, runTypedCommand } from './typed-commands.ts';

const useNotice = createKeptState<NoticeChoice | null>({});
const useRunsCommand = createKeptState(false);
const interrupt = (session: number): void => attempt(call('continue.interrupt', { session }));

function placeholderFor({ started, inStore }: Session, isWorking: boolean): string {
  if (isWorking) return 'Queue the next message…';
  if (!started) return 'What should Claude do?';
  return inStore ? 'Continue this conversation…' : 'Continue, and restore it to Claude Code…';
}

export function Composer({ session, report }: { session: Session; report: StalenessReport | undefined }) {
  const { key } = session;
  const draft = useDraft(key);
  const isWorking = useIsWorking(key);
  const { phase, queued, notices, problem, backgroundTasks } = useLive(
    useShallow(({ states }) => ({ ...states.get(key), rows: undefined })),
  );
  const focusCount = useFocusCount();
  const check = useQuery(
    'continue.check',
    { session: key },
    JSON.stringify([focusCount, isWorking || session, phase === 'closed']),
  );
  const mode = useLive(({ modes }) => modes.get(key)) ?? check.value?.mode ?? 'default';
  const [notice, setNotice] = useNotice(key);
  // A command may be about to open the session that the next prompt is meant for.
  const [runsCommand, setRunsCommand] = useRunsCommand(key);
  const blocker = check.value?.blocker;
  const typed = parseTypedCommand(draft.text);
  const canSend = !runsCommand && (draft.text.trim() !== '' || draft.images.length > 0) && (!blocker || typed !== null);

  useEffect(() => {
    const handleKey = (event: KeyboardEvent): void => {
      if (event.key === 'Escape' && !event.defaultPrevented && !isDialogOpen()) interrupt(key);
    };
    if (isWorking) window.addEventListener('keydown', handleKey);
    return () => window.removeEventListener('keydown', handleKey);
  }, [key, isWorking]);

  async function submit(): Promise<void> {
    if (!canSend) return;
    if (typed) {
      setRunsCommand(true);
      return runTypedCommand(session, typed).finally(() => setRunsCommand(false));
    }
    try {
      await sendDraft(key, draft, notice ?? undefined, mode);
      if (notice?.edited !== undefined) setNotice({});
    } catch (error) {
      check.refresh();
      throw error;
    }
  }

  return (
    <section className="composer-dock" aria-label="Composer">
      <div className="composer">
        <div className="strips">
          <PendingRequest session={session} />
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
          <ModelSelect session={session} />
          <ModeSelect session={key} mode={mode} />
          <span className="grow muted small clip">
            {backgroundTasks ? count(backgroundTasks, 'background task') : ''}
          </span>
          {isWorking && (
            <Button title="Esc" onClick={() => interrupt(key)}>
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
