import { useState } from 'react';
import { adviceSentence } from '../../../contract/advice.ts';
import type { NoticeChoice } from '../../../contract/views/continue.ts';
import type { Session } from '../../../contract/views/session.ts';
import type { StalenessReport } from '../../../contract/views/staleness.ts';
import { showPanel } from '../../app/navigation.ts';
import { Button, Check, LinkButton } from '../../ui/button.tsx';
import { Dialog, openDialog } from '../../ui/dialog.tsx';
import { TextArea } from '../../ui/text-field.tsx';
import { FreshStartDialog } from './fresh-start-dialog.tsx';

interface StaleAdviceProps {
  session: Session;
  report: StalenessReport;
  /** Null when the user has turned it off. */
  notice: NoticeChoice | null;
  onNotice: (choice: NoticeChoice | null) => void;
}

export function StaleAdvice({ session, report, notice, onNotice }: StaleAdviceProps) {
  if (!report.files.some(({ warns }) => warns)) return null;
  const [finding, advice] = adviceSentence(report);
  const text = report.notice;
  return (
    <div
      className={`strip stack tight ${report.advice === 'resume' ? '' : 'warning'}`}
      role="status"
      aria-label="Changed files"
    >
      <p>
        <strong>{finding}</strong> {advice} <LinkButton onClick={() => showPanel('files')}>See the changes</LinkButton>
      </p>
      {report.advice !== 'resume' && (
        <div className="line wraps">
          {text !== null && (
            <>
              <Check checked={notice !== null} onChange={(on) => onNotice(on ? {} : null)}>
                Tell Claude which ones
              </Check>
              <LinkButton
                onClick={() =>
                  openDialog(<NoticeDialog standard={text} edited={notice?.edited?.text} onSave={onNotice} />)
                }
              >
                {notice?.edited === undefined ? 'Preview' : 'Edited'}
              </LinkButton>
            </>
          )}
          <span className="grow" />
          <Button
            tone={report.advice === 'start-fresh' ? 'primary' : undefined}
            onClick={() => openDialog(<FreshStartDialog session={session} />)}
          >
            Start fresh with a summary
          </Button>
        </div>
      )}
    </div>
  );
}

function NoticeDialog({
  standard,
  edited,
  onSave,
}: {
  standard: string;
  edited: string | undefined;
  onSave: (choice: NoticeChoice | null) => void;
}) {
  const [text, setText] = useState(edited ?? standard);
  const run = async (): Promise<void> =>
    onSave(text === standard ? {} : text.trim() === '' ? null : { edited: { text, from: standard } });
  return (
    <Dialog title="Notice of changed files" size="wide" action={{ label: 'Save', run }}>
      <TextArea label="Sent with your next message" rows={10} value={text} onChange={setText} />
      <p className="muted">The files are checked again when you send. Any that have changed by then are added.</p>
    </Dialog>
  );
}
