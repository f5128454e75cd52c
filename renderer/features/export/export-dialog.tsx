import './export.css';
import { useEffect, useState } from 'react';
import type { ExportOptions } from '../../../contract/operations/export.ts';
import type { Session } from '../../../contract/views/session.ts';
import { count } from '../../../contract/words.ts';
import { call, onEvent } from '../../client/engine.ts';
import { useQuery } from '../../client/use-query.ts';
import { Button } from '../../ui/button.tsx';
import { closeDialog, Dialog, STAY_OPEN } from '../../ui/dialog.tsx';
import { attempt, showToast } from '../../ui/toasts.tsx';
import { ImportWait } from '../import/import-wait.tsx';
import { OptionsForm } from './options-form.tsx';
import { Preview } from './preview.tsx';

interface ExportDialogProps {
  sessions: Session[];
  comparison?: boolean;
  format?: ExportOptions['format'];
}

export function ExportDialog({ sessions, comparison = false, format: firstFormat = 'markdown' }: ExportDialogProps) {
  const [options, setOptions] = useState<ExportOptions>({
    format: firstFormat,
    tools: 'summaries',
    thinking: false,
    subagents: false,
    compacted: true,
    turns: '',
    redact: true,
    keep: [],
    remove: [],
    shortenHome: false,
  });
  const [progress, setProgress] = useState<number | null>(null);
  const { format } = options;
  // A space pasted with a word is unseen, and would let the word through wherever no space follows it.
  const remove = options.remove.map((text) => text.trim());
  const request = { sessions: sessions.map(({ key }) => key), comparison, options: { ...options, remove } };
  const preview = useQuery('export.preview', format === 'bundle' ? null : request);
  const isOne = comparison || sessions.length === 1;
  useEffect(
    () => onEvent('export.progress', ({ done }) => setProgress((before) => (before === null ? null : done))),
    [],
  );
  useEffect(() => () => attempt(call('export.cancel', {})), []);

  async function run(to: 'clipboard' | 'disk'): Promise<unknown> {
    setProgress(0);
    const place = await call('export.run', { ...request, to }).finally(() => setProgress(null));
    // Backing out of the system's save dialog must not cost the choices made here.
    if (place === null) return STAY_OPEN;
    return showToast({ text: to === 'disk' ? `Saved ${place}` : 'Copied.' });
  }

  const copy = isOne && format !== 'pdf' && format !== 'bundle' && (
    <Button onClick={() => attempt(run('clipboard').then((outcome) => outcome !== STAY_OPEN && closeDialog()))}>
      Copy
    </Button>
  );
  return (
    <Dialog
      title={
        comparison
          ? 'Export the comparison'
          : `Export ${isOne ? `“${sessions[0]?.title}”` : count(sessions.length, 'session')}`
      }
      size={format === 'bundle' ? undefined : 'full'}
      action={{ label: isOne || format === 'bundle' ? 'Save…' : 'Save to a folder…', run: () => run('disk') }}
      stopsOnClose
      aside={progress === null ? copy : <progress aria-label="Export" value={progress} />}
    >
      <ImportWait />
      <div className={format === 'bundle' ? 'stack' : 'export'}>
        <OptionsForm
          options={options}
          onChange={setOptions}
          found={preview.value}
          comparison={comparison}
          isOne={isOne}
        />
        {format !== 'bundle' && <Preview query={preview} isOne={isOne} />}
      </div>
    </Dialog>
  );
}
