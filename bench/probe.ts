import type { Page } from '@playwright/test';
import type { Input, OperationName, Output } from '../contract/operations.ts';
import type { Outcome } from '../contract/port.ts';

interface Probe {
  call(name: string, input: unknown): Promise<{ ms: number; outcome: Outcome }>;
  /** Resolves with the clock time of the first frame painted after `selector` comes to hold `text`. */
  painted(selector: string, text?: string): Promise<number>;
  /** Resolves with the clock time at which the engine next says that a session changed. */
  changed(): Promise<number>;
  type(selector: string, text: string): void;
  /** The longest task since this was last asked. The browser reports none under 50 ms. */
  longestTask(): number;
  now(): number;
}

declare global {
  const probe: Probe;
}

/** Lets the benchmark speak on the page's own port to the engine, and time frames from inside the page. */
export function installProbe(page: Page): Promise<void> {
  return page.evaluate(async () => {
    // The page's own port is caught at its next call, which a focus event brings about.
    const port = await new Promise<MessagePort>((resolve) => {
      const { prototype } = MessagePort;
      const own = Object.getOwnPropertyDescriptors(prototype).postMessage;
      prototype.postMessage = function (this: MessagePort, message: { m?: string } | null) {
        own.value?.call(this, message);
        if (message?.m !== 'call') return;
        Object.defineProperty(prototype, 'postMessage', own);
        resolve(this);
      };
      window.dispatchEvent(new Event('focus'));
    });
    const now = (): number => performance.timeOrigin + performance.now();
    const next = <Value>(
      pick: (data: { i?: string; r: Outcome; a?: { type: string }[] }, arrivedAt: number) => Value | false,
    ): Promise<Value> =>
      new Promise((resolve) => {
        const listener = ({ data, timeStamp }: MessageEvent): void => {
          // The page's own listener has run by now, and drawn what it was told.
          const picked = pick(data, timeStamp);
          if (picked === false) return;
          port.removeEventListener('message', listener);
          resolve(picked);
        };
        port.addEventListener('message', listener);
      });
    let longest = 0;
    new PerformanceObserver(
      (list) => (longest = Math.max(longest, ...list.getEntries().map(({ duration }) => duration))),
    ).observe({ type: 'longtask' });
    const made: Probe = {
      now,
      call(name, input) {
        const [id, start] = [crypto.randomUUID(), performance.now()];
        port.postMessage({ t: 'q', i: id, m: 'call', a: [name, input] });
        return next(({ i, r }) => i === id && { ms: performance.now() - start, outcome: r });
      },
      changed: () =>
        next(({ a }, arrivedAt) => a?.[0]?.type === 'sessions.changed' && performance.timeOrigin + arrivedAt),
      painted: (selector, text = '') =>
        new Promise((resolve, reject) => {
          const latest = now() + 300_000;
          const look = (): void => {
            if ([...document.querySelectorAll(selector)].some((element) => element.textContent.includes(text)))
              setTimeout(() => resolve(now()));
            else if (now() > latest) reject(new Error(`${selector} never showed "${text}".`));
            else requestAnimationFrame(look);
          };
          requestAnimationFrame(look);
        }),
      type(selector, text) {
        document.querySelector<HTMLInputElement>(selector)?.focus();
        document.querySelector<HTMLInputElement>(selector)?.select();
        document.execCommand('insertText', false, text);
      },
      longestTask() {
        const found = longest;
        longest = 0;
        return found;
      },
    };
    Object.assign(window, { probe: made });
  });
}

export type TimedCall = <Name extends OperationName>(
  name: Name,
  input: Input<Name>,
) => Promise<{ ms: number; value: Output<Name> }>;

export function callsThrough(page: Page): TimedCall {
  return async (name, input) => {
    // Playwright's own way to pass a large value would hold up the page for seconds.
    const answer = await page.evaluate(
      async ([operation, given]) => JSON.stringify(await probe.call(operation, JSON.parse(given))),
      [name, JSON.stringify(input)] as const,
    );
    const { ms, outcome }: Awaited<ReturnType<Probe['call']>> = JSON.parse(answer);
    if (!outcome.ok) throw new Error(`${name}: ${outcome.message}`);
    // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- the engine's handlers are typed by the same table
    return { ms, value: outcome.value as never };
  };
}
