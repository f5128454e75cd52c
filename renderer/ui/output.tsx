import Anser from 'anser';
import { useMemo } from 'react';
import { toLines, useLimited } from './code.tsx';

// oxlint-disable-next-line no-control-regex -- these are what it removes
const TITLES_AND_LINKS = /\x1b\][^\x07\x1b]*(\x07|\x1b\\)/g;

/** Text that a program printed, in its ANSI colours. */
export function Output({ text }: { text: string }) {
  const [lines, more] = useLimited(useMemo(() => toLines(text), [text]));
  const spans = useMemo(() => {
    // A carriage return redraws its line, as in a progress bar; and titles and links are not text.
    const drawn = lines.map((line) =>
      line.slice(line.lastIndexOf('\r', line.length - 2) + 1).replaceAll(TITLES_AND_LINKS, ''),
    );
    return Anser.ansiToJson(drawn.join('\n'), { use_classes: true, remove_empty: true });
  }, [lines]);
  return (
    <div className="code">
      <pre>
        <div className="code-line">
          <span>
            {spans.map(({ content, fg, fg_truecolor: rgb, decorations }, index) => (
              <span
                key={index}
                className={[fg, ...decorations.map((name) => `ansi-${name}`)].filter(Boolean).join(' ')}
                style={rgb ? { color: `color-mix(in oklab, rgb(${rgb}), var(--text) 40%)` } : undefined}
              >
                {content}
              </span>
            ))}
          </span>
        </div>
      </pre>
      {more}
    </div>
  );
}
