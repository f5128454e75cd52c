import { randomUUID } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { projectFolderName } from '../../main/claude/store-layout.ts';
import { type BuilderOptions, createTranscriptBuilder } from '../../main/transcript/builder.ts';
import { type Scratch, writeFile } from './scratch.ts';

/** A transcript in the scratch store. `save` appends the lines added since the last save, as the CLI would. */
export function newTranscript(
  scratch: Scratch,
  options: Partial<BuilderOptions> & { store?: string; folder?: string } = {},
) {
  const { id = randomUUID(), cwd = scratch.project, store = scratch.store, agentId } = options;
  const builder = createTranscriptBuilder({ ...options, id, cwd });
  const sidecars = join(store, 'projects', options.folder ?? projectFolderName(cwd), id);
  const path = agentId ? join(sidecars, 'subagents', `agent-${agentId}.jsonl`) : `${sidecars}.jsonl`;
  let saved = 0;
  const transcript = {
    ...builder,
    path,
    sidecars,
    save() {
      (saved === 0 ? writeFile : appendFileSync)(path, builder.lines.slice(saved).join(''));
      saved = builder.lines.length;
      return transcript;
    },
    /** A prompt and its reply. */
    turn(prompt: string, reply = 'Done.') {
      builder.prompt(prompt);
      builder.reply(reply);
      return transcript;
    },
  };
  return transcript;
}
