import type { ExportOptions, ExportPreview } from '../../../contract/operations/export.ts';
import { count } from '../../../contract/words.ts';
import { Check, Select } from '../../ui/button.tsx';
import { TextArea, TextField } from '../../ui/text-field.tsx';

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

/** These copy the transcript's own lines, so nothing in them can be picked or compared. */
const isVerbatim = (format: ExportOptions['format']): boolean => format === 'jsonl' || format === 'bundle';

interface OptionsFormProps {
  options: ExportOptions;
  onChange: (options: ExportOptions) => void;
  found: ExportPreview | undefined;
  comparison: boolean;
  isOne: boolean;
}

export function OptionsForm({ options, onChange, found, comparison, isOne }: OptionsFormProps) {
  const { format } = options;
  const set = (change: Partial<ExportOptions>): void => onChange({ ...options, ...change });
  const flag = (name: 'thinking' | 'subagents' | 'compacted' | 'redact' | 'shortenHome') => ({
    checked: options[name],
    onChange: (on: boolean) => set({ [name]: on }),
  });
  return (
    <div className="export-options stack">
      <Select
        className="input"
        label="Format"
        value={format}
        options={FORMATS.filter(([each]) => !comparison || !isVerbatim(each))}
        onChange={(value) => set({ format: value })}
      />
      {format === 'bundle' && (
        <p className="fault">A bundle is an exact copy, and is not redacted. It holds any secrets that Claude saw.</p>
      )}
      {!isVerbatim(format) && (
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
          {options.redact ? (
            found && <Secrets {...found} keep={options.keep} onKeep={(keep) => set({ keep })} />
          ) : (
            <p className="fault">Any keys and passwords that Claude saw will be in the export.</p>
          )}
          <TextArea
            label="Also remove (exact text, one a line)"
            rows={2}
            value={options.remove.join('\n')}
            onChange={(text) => set({ remove: text.split('\n') })}
          />
          <Check {...flag('shortenHome')}>Shorten the home folder to ~</Check>
        </>
      )}
    </div>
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
      {secrets.length > SECRETS_LISTED && <p className="muted small">The rest are removed too.</p>}
      <p className={`small ${hasImages ? 'warn' : 'muted'}`}>
        Images are not scanned{hasImages && ', and this session has some'}.
      </p>
    </fieldset>
  );
}
