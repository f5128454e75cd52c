import { X } from 'lucide-react';
import { type KeyboardEvent, useRef, useState } from 'react';
import type { Draft } from '../../../contract/views/continue.ts';
import { useQuery } from '../../client/use-query.ts';
import { IconButton } from '../../ui/button.tsx';
import { useSuggestions } from '../../ui/suggestions.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { attachToDraft, setDraft } from './drafts.ts';
import { TYPED_COMMANDS } from './typed-commands.ts';

const IMAGE_TYPE = /^image\/(png|jpeg|gif|webp)$/;
const MAX_IMAGE_BYTES = 20_000_000;

function readImage(file: File): Promise<string> {
  if (!IMAGE_TYPE.test(file.type)) throw new Error(`${file.name} is not a PNG, JPEG, GIF or WebP image.`);
  if (file.size > MAX_IMAGE_BYTES) throw new Error(`${file.name} is over 20 MB.`);
  return file.bytes().then((bytes) => `data:${file.type};base64,${bytes.toBase64()}`);
}

export function PromptBox({
  session,
  draft,
  placeholder,
  onSubmit,
}: {
  session: number;
  draft: Draft;
  placeholder: string;
  onSubmit: () => void;
}) {
  const box = useRef<HTMLTextAreaElement>(null);
  const [caret, setCaret] = useState(0);
  const before = draft.text.slice(0, caret);
  const [word = '', sigil = '', typed = ''] = /^(\/)([\w:-]*)$/.exec(before) ?? /(?<!\S)(@)(\S*)$/.exec(before) ?? [];
  const found =
    useQuery('continue.complete', sigil ? { session, kind: sigil === '@' ? 'file' : 'command', text: typed } : null)
      .value ?? [];
  const own =
    sigil === '/'
      ? [...TYPED_COMMANDS]
          .filter(([name]) => name.startsWith(typed))
          .map(([value, { summary }]) => ({ value, label: summary }))
      : [];
  const choices = [
    ...own,
    ...found.filter(
      ({ value }) => !own.some((other) => other.value === value) && value.toLowerCase().includes(typed.toLowerCase()),
    ),
  ];

  function complete(value: string): void {
    box.current?.setRangeText(`${sigil}${/\s/.test(value) ? `"${value}"` : value} `, caret - word.length, caret, 'end');
    if (box.current) edit(box.current);
  }

  function edit({ value, selectionStart }: HTMLTextAreaElement): void {
    setDraft(session, { text: value });
    setCaret(selectionStart);
  }

  const suggestions = useSuggestions(
    choices.some(({ value }) => value === typed)
      ? []
      : choices.map(({ value, label }) => ({
          text: sigil + value,
          hint: label,
          isPath: sigil === '@',
          choose: () => complete(value),
        })),
    word,
  );

  function handleKey(event: KeyboardEvent): void {
    if (suggestions.handleKey(event) || event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing)
      return;
    event.preventDefault();
    onSubmit();
  }

  async function attach(files: File[]): Promise<void> {
    attachToDraft(session, await Promise.all(files.map(readImage)));
  }

  return (
    <div className="prompt-box">
      {suggestions.list}
      {draft.images.length > 0 && (
        <div className="line wraps">
          {draft.images.map((url, index) => (
            <div key={index} className="thumbnail">
              <img src={url} alt={`Attachment ${index + 1}`} />
              <IconButton
                icon={X}
                label={`Remove attachment ${index + 1}`}
                onClick={() => setDraft(session, { images: draft.images.toSpliced(index, 1) })}
              />
            </div>
          ))}
        </div>
      )}
      <textarea
        ref={box}
        id="composer"
        aria-label="Message"
        placeholder={placeholder}
        value={draft.text}
        onChange={(event) => edit(event.target)}
        onSelect={(event) => setCaret(event.currentTarget.selectionStart)}
        onBlur={() => setCaret(0)}
        onKeyDown={handleKey}
        onPaste={(event) => {
          if (event.clipboardData.files.length === 0 || event.clipboardData.types.includes('text/plain')) return;
          event.preventDefault();
          attempt(attach([...event.clipboardData.files]));
        }}
        {...suggestions.inputProps}
      />
    </div>
  );
}
