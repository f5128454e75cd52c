import './export.css';
import { useEffect, useState } from 'react';
import type { ExportOptions, ExportPreview } from '../../../contract/operations/export.ts';
import type { Session } from '../../../contract/views/session.ts';
import { count } from '../../../contract/words.ts';
import { call, onEvent } from '../../client/engine.ts';
import { useQuery } from '../../client/use-query.ts';
import { Button, Check, Select } from '../../ui/button.tsx';
import { closeDialog, Dialog } from '../../ui/dialog.tsx';
import { Answer } from '../../ui/states.tsx';
import { TextArea, TextField } from '../../ui/text-field.tsx';
import { attempt, showToast } from '../../ui/toasts.tsx';

const FORMATS = [
  ['markdown', 'Markdown'],
  ['text', 'Plain text'],
  ['html', 'Web page'],
  ['pdf', 'PDF'],
  ['json', 'JSON'],
  ['jsonl', 'Raw JSONL'],
  ['bundle', 'Bundle, for another machine'],
] as const;
const TOOLS = [
  ['none', 'Prose only'],
  ['summaries', 'Prose and tool summaries'],
  ['everything', 'Everything'],
] as const;
const SECRETS_LISTED = 200;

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
  const set = (change: Partial<ExportOptions>): void => setOptions({ ...options, ...change });
  const flag = (name: 'thinking' | 'subagents' | 'compacted' | 'redact' | 'shortenHome') => ({
    checked: options[name],
    onChange: (on: boolean) => set({ [name]: on }),
  });
  const request = { sessions: sessions.map(({ key }) => key), comparison, options };
  const preview = useQuery('export.preview', format === 'bundle' ? null : request);
  const isOne = comparison || sessions.length === 1;
  useEffect(
    () => onEvent('export.progress', ({ done }) => setProgress((before) => (before === null ? null : done))),
    [],
  );
  useEffect(() => () => attempt(call('export.cancel', {})), []);

  async function run(to: 'clipboard' | 'disk'): Promise<void> {
    setProgress(0);
    const place = await call('export.run', { ...request, to }).finally(() => setProgress(null));
    if (place !== null) showToast({ text: to === 'disk' ? `Saved ${place}` : 'Copied.' });
  }

  const copy = isOne && format !== 'pdf' && format !== 'bundle' && (
    <Button onClick={() => attempt(run('clipboard').then(closeDialog))}>Copy</Button>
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
      aside={progress === null ? copy : <progress aria-label="Export" value={progress} />}
    >
      <div className={format === 'bundle' ? 'stack' : 'export'}>
        <div className="export-options stack">
          <Select
            className="input"
            label="Format"
            value={format}
            options={FORMATS.slice(0, comparison ? -2 : undefined)}
            onChange={(value) => set({ format: value })}
          />
          {format === 'bundle' && (
            <p className="fault">
              A bundle is an exact copy, and is not redacted. It holds any secrets that Claude saw.
            </p>
          )}
          {format !== 'bundle' && format !== 'jsonl' && (
            <>
              <Select
                className="input"
                label="Detail"
                value={options.tools}
                options={TOOLS}
                onChange={(tools) => set({ tools })}
              />
              <Check {...flag('thinking')}>Thinking</Check>
              <Check {...flag('subagents')}>Subagents</Check>
              {!comparison && <Check {...flag('compacted')}>History before a compaction</Check>}
              {isOne && !comparison && (
                <div>
                  <TextField
                    label="Turns"
                    placeholder="All, or 1-3, 7"
                    value={options.turns}
                    onChange={(turns) => set({ turns })}
                  />
                </div>
              )}
            </>
          )}
          {format !== 'bundle' && (
            <>
              <h3 className="export-heading">Secrets</h3>
              <Check {...flag('redact')}>Remove secrets</Check>
              {options.redact && preview.value && (
                <Secrets {...preview.value} keep={options.keep} onKeep={(keep) => set({ keep })} />
              )}
              <TextArea
                label="Also remove, one a line"
                rows={2}
                value={options.remove.join('\n')}
                onChange={(text) => set({ remove: text.split('\n') })}
              />
              <Check {...flag('shortenHome')}>Shorten the home folder to ~</Check>
            </>
          )}
        </div>
        {format !== 'bundle' && (
          <section className="export-preview stack tight" aria-label="Preview" aria-busy={!preview.isCurrent}>
            <Answer query={preview}>
              {({ text, isWhole }) => (
                <>
                  {text.startsWith('<!doctype') ? (
                    <iframe title="The page" sandbox="" srcDoc={text} />
                  ) : (
                    <pre tabIndex={0}>{text}</pre>
                  )}
                  {(!isWhole || !isOne) && (
                    <span className="muted small">
                      {isOne
                        ? 'This is the start of it.'
                        : 'This is the first session. Each gets a file, with an index.'}
                    </span>
                  )}
                </>
              )}
            </Answer>
          </section>
        )}
      </div>
    </Dialog>
  );
}

function Secrets({
  secrets,
  hasImages,
  keep,
  onKeep,
}: ExportPreview & { keep: string[]; onKeep: (ids: string[]) => void }) {
  return (
    <fieldset className="secrets stack tight">
      <legend className="muted small">
        {secrets.length === 0 ? 'None found.' : `${count(secrets.length, 'secret')} found. Untick one to keep it.`}
      </legend>
      {secrets.slice(0, SECRETS_LISTED).map(({ id, kind, hint }) => (
        <Check
          key={id}
          checked={!keep.includes(id)}
          onChange={(removed) => onKeep(removed ? keep.filter((other) => other !== id) : [...keep, id])}
        >
          {kind} <code className="muted">{hint}</code>
        </Check>
      ))}
      <p className={`small ${hasImages ? 'warn' : 'muted'}`}>
        Images are not scanned{hasImages && ', and this session has some'}.
      </p>
    </fieldset>
  );
}
