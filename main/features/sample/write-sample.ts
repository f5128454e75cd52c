import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { projectFolderName } from '../../claude/store-layout.ts';
import { libraryHome } from '../../system/locations.ts';
import { createTranscriptBuilder, type TranscriptBuilder } from '../../transcript/builder.ts';
import { writeAuthStory } from './auth-story.ts';
import { writeOtherStories } from './other-stories.ts';
import type { Stage } from './stage.ts';

const HOUR_MS = 3_600_000;

/** Writes an invented home, store and projects beside the real library. Returns the environment that opens them. */
export function writeSample(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const home = join(libraryHome(env), 'sample');
  const store = join(home, '.claude');
  const transcripts: [path: string, TranscriptBuilder][] = [];
  rmSync(home, { recursive: true, force: true });

  const stage: Stage = {
    file(path, content) {
      const absolute = join(home, path);
      mkdirSync(dirname(absolute), { recursive: true, mode: 0o700 });
      writeFileSync(absolute, content);
      return absolute;
    },
    session(project, gitBranch, hoursAgo, agent) {
      const cwd = join(home, project);
      const id = agent?.of.id ?? crypto.randomUUID();
      const builder = createTranscriptBuilder({
        id,
        cwd,
        gitBranch,
        startAt: Date.now() - hoursAgo * HOUR_MS,
        agentId: agent?.id,
      });
      mkdirSync(cwd, { recursive: true, mode: 0o700 });
      transcripts.push([
        join(
          '.claude',
          'projects',
          projectFolderName(cwd),
          agent ? `${id}/subagents/agent-${agent.id}.jsonl` : `${id}.jsonl`,
        ),
        builder,
      ]);
      return builder;
    },
  };
  writeAuthStory(stage);
  writeOtherStories(stage);
  for (const [path, builder] of transcripts) stage.file(path, builder.text());
  return {
    PATH: env.PATH,
    HOME: home,
    USERPROFILE: home,
    CLAUDE_CONFIG_DIR: store,
    REPRISE_HOME: join(home, 'reprise'),
    REPRISE_SELF: env.REPRISE_SELF,
    REPRISE_SAMPLE: '1',
  };
}
