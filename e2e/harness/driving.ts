import { expect, onTestFinished } from 'vitest';
import { installClaude } from './claude.ts';
import { openReprise, useScratch } from './library.ts';
import { startScriptedApi } from './scripted-api.ts';

export const SOON = { timeout: 60_000, interval: 20 };

/** The real features in this process, with the real CLI and a scripted API behind them. */
export async function openWithClaude(desktop = {}, projectName?: string) {
  const scratch = useScratch(projectName);
  const api = await startScriptedApi();
  onTestFinished(() => api.close());
  installClaude(scratch, api);
  const reprise = openReprise(scratch, desktop);
  const { call } = reprise;
  const live = async (key: number) => (await call('continue.states', {})).find((state) => state.session === key);
  const send = (session: number, text: string, extra = {}) =>
    call('continue.send', { session, prompt: { text, images: [] }, mode: 'default', ...extra });
  const finished = async (key: number) => {
    await expect.poll(async () => (await live(key))?.phase, SOON).toMatch(/idle|closed/);
    return live(key);
  };
  return {
    ...reprise,
    api,
    live,
    send,
    finished,
    async say(key: number, text: string, extra = {}) {
      await send(key, text, extra);
      return finished(key);
    },
    async nextRequest(key: number) {
      await expect.poll(async () => (await live(key))?.requests.length, SOON).toBeGreaterThan(0);
      return (await live(key)).requests[0];
    },
  };
}
