import { sessionDirectory } from '../../claude/store-layout.ts';
import { emptyFacts } from '../../transcript/facts.ts';
import { asString } from '../../transcript/json.ts';
import { eachRecord } from '../../transcript/lines.ts';

/** The directory that these lines name. Unlike a file's facts, it takes a subagent's lines too. */
export function directoryNamedIn(parts: Buffer[], folder: string): string | null {
  const facts = emptyFacts();
  for (const bytes of parts) {
    eachRecord(bytes, ({ cwd, relocatedCwd }) => {
      if (typeof cwd === 'string') facts.directories.push(cwd);
      facts.relocatedTo = asString(relocatedCwd) || facts.relocatedTo;
    });
  }
  return sessionDirectory(facts, folder);
}
