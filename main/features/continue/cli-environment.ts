import { standardStore } from '../../system/locations.ts';

/** Markers of an enclosing Claude Code would stop the transcript being saved, and Electron's would break tools. */
const NOT_PASSED_ON =
  /^(ELECTRON_|REPRISE_SELF$|CLAUDECODE$|CLAUDE_CODE_(CHILD_SESSION|ENTRYPOINT|SESSION_ID|SKIP_PROMPT_HISTORY)$)/;

export function childEnvironment(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !NOT_PASSED_ON.test(name)));
}

/** What selects a store. Naming the standard one would make the CLI look elsewhere for its sign-in, so that is unset. */
export function storeVariables(store: string, env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  if (store !== standardStore(env) || env.CLAUDE_CONFIG_DIR === store) return { CLAUDE_CONFIG_DIR: store };
  return env.CLAUDE_CONFIG_DIR === undefined ? {} : { CLAUDE_CONFIG_DIR: undefined };
}

export function environmentFor(store: string, env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return { ...childEnvironment(env), ...storeVariables(store, env) };
}
