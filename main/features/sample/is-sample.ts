export function isSample(env: NodeJS.ProcessEnv): boolean {
  return env.REPRISE_SAMPLE === '1';
}
