import type { PermissionMode } from '../../../contract/views/continue.ts';
import type { Session } from '../../../contract/views/session.ts';
import { call } from '../../client/engine.ts';
import { useQuery } from '../../client/use-query.ts';
import { Select } from '../../ui/button.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { MODES, useLive } from './store.ts';

export function ModelSelect({ session: { key, model: recorded } }: { session: Session }) {
  const model = useLive(({ models }) => models.get(key) ?? '');
  // Only a running CLI knows which models the account has.
  const isIdle = useLive(({ states }) => states.get(key)?.phase === 'idle');
  const offered = useQuery('continue.complete', { session: key, kind: 'model', text: '' }, isIdle).value ?? [];
  const labels = new Map([['', recorded?.replace(/^claude-|-\d{8}$/g, '') ?? 'Default model']]);
  for (const { value, label } of offered) labels.set(value, label);
  if (!labels.has(model)) labels.set(model, model);
  return (
    <Select
      label="Model"
      value={model}
      options={[...labels]}
      onChange={(value) => useLive.setState(({ models }) => ({ models: new Map(models).set(key, value) }))}
    />
  );
}

export function ModeSelect({ session, mode }: { session: number; mode: PermissionMode }) {
  function choose(chosen: PermissionMode): void {
    useLive.setState(({ modes }) => ({ modes: new Map(modes).set(session, chosen) }));
    attempt(call('continue.setMode', { session, mode: chosen }));
  }
  return <Select label="Permission mode" value={mode} options={MODES} onChange={choose} />;
}
