import { useCallback, useEffect, useRef, useState } from 'react';
import { messageOf } from '../../contract/errors.ts';
import type { Input, OperationName, Output } from '../../contract/operations.ts';
import { call, onConnect } from './engine.ts';
import { oneAtATime } from './one-at-a-time.ts';

export interface Query<Value> {
  /** Undefined until the first answer. While asking again, the last one. */
  value?: Value;
  error?: string;
  /** The answer is for the current input. */
  isCurrent: boolean;
  refresh: () => void;
}

/** Asks again when the input or `version` changes, and when the engine restarts. A null input asks nothing. */
export function useQuery<Name extends OperationName>(
  name: Name,
  input: Input<Name> | null,
  version?: unknown,
): Query<Output<Name>> {
  const [answer, setAnswer] = useState<{ request: string; value?: Output<Name>; error?: string }>();
  const ask = useRef<() => void>(null);
  const refresh = useCallback(() => ask.current?.(), []);
  const request = JSON.stringify(input);
  useEffect(() => onConnect(refresh), [refresh]);
  useEffect(() => {
    if (request === 'null') return undefined;
    let wanted = true;
    ask.current = oneAtATime(async () => {
      if (!wanted) return;
      await call(name, JSON.parse(request)).then(
        (value) => wanted && setAnswer({ request, value }),
        (error) => wanted && setAnswer({ request, error: messageOf(error) }),
      );
    });
    return () => void (wanted = false);
  }, [name, request]);
  useEffect(refresh, [refresh, name, request, version]);
  return input === null
    ? { isCurrent: true, refresh }
    : { value: answer?.value, error: answer?.error, isCurrent: answer?.request === request, refresh };
}
