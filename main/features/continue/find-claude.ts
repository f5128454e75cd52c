import { createRequire } from 'node:module';
import { join } from 'node:path';
import { readSetting } from '../../library/settings.ts';
import { standardStore, userHome } from '../../system/locations.ts';
import { findProgram, isProgram } from '../../system/programs.ts';
import type { Services } from '../services.ts';

/** The user's choice, else PATH and the usual folders, else the Agent SDK's own binary where that is installed. */
export async function findClaude({ library, shellEnv }: Services): Promise<string | null> {
  const chosen = readSetting(library, 'claudePath');
  if (chosen !== null) return isProgram(chosen) ? chosen : null;
  const env = await shellEnv();
  const home = userHome(env);
  const usual = [
    join(home, '.local', 'bin'),
    join(standardStore(env), 'local'),
    join(home, '.npm-global', 'bin'),
    join(home, '.bun', 'bin'),
  ];
  return (
    findProgram(
      'claude',
      env,
      process.platform === 'darwin' ? [...usual, '/opt/homebrew/bin', '/usr/local/bin'] : usual,
    ) ?? sdkBinary()
  );
}

function sdkBinary(): string | null {
  const file = process.platform === 'win32' ? 'claude.exe' : 'claude';
  try {
    return createRequire(import.meta.url).resolve(
      `@anthropic-ai/claude-agent-sdk-${process.platform}-${process.arch}/${file}`,
    );
  } catch {
    return null;
  }
}
