import { X } from 'lucide-react';
import { useState } from 'react';
import type { LaunchPathKind } from '../../../contract/views/continue.ts';
import type { Session } from '../../../contract/views/session.ts';
import { call } from '../../client/engine.ts';
import { useQuery } from '../../client/use-query.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Path } from '../../ui/path.tsx';
import { Fault } from '../../ui/states.tsx';
import { TextField } from '../../ui/text-field.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { useHomePath } from '../import/store.ts';

const PATHS: [LaunchPathKind, string][] = [
  ['directories', 'Added directories'],
  ['mcpConfigs', 'MCP configs'],
  ['settingsFiles', 'Settings file'],
  ['pluginDirectories', 'Plugin directories'],
];

export function LaunchDialog({ session: { key: session } }: { session: Session }) {
  const check = useQuery('continue.check', { session });
  const launch = check.value?.launch ?? {};
  const homePath = useHomePath();
  const [edits, setEdits] = useState<Partial<Record<'fallbackModel' | 'maxTurns' | 'maxBudgetUsd', string>>>({});
  const valueOf = (name: keyof typeof edits): string => edits[name] ?? String(launch[name] ?? '');
  const field = (name: keyof typeof edits) => ({
    value: valueOf(name),
    placeholder: 'None',
    onChange: (value: string) => setEdits({ ...edits, [name]: value }),
  });
  const change = (work: Promise<void>): void => attempt(work.then(check.refresh));
  const run = (): Promise<void> =>
    call('continue.setLimits', {
      session,
      fallbackModel: valueOf('fallbackModel').trim() || undefined,
      maxTurns: Number(valueOf('maxTurns')) || undefined,
      maxBudgetUsd: Number(valueOf('maxBudgetUsd')) || undefined,
    });
  return (
    <Dialog title="Launch options" action={{ label: 'Save', run, disabled: !check.value }}>
      <p className="muted">
        Claude Code forgets these between launches. Reprise passes them each time this session is continued.
      </p>
      <Fault>{check.error}</Fault>
      {PATHS.map(([kind, label]) => (
        <div key={kind}>
          <div className="line">
            <span className="grow">{label}</span>
            <Button
              aria-label={`Add to ${label}`}
              onClick={() => change(call('continue.addLaunchPath', { session, kind }))}
            >
              Add…
            </Button>
          </div>
          {launch[kind]?.map((path, index) => (
            <div key={path} className="line">
              <span className="grow line muted">
                <Path title={path}>{homePath(path)}</Path>
              </span>
              <IconButton
                icon={X}
                label={`Remove ${path}`}
                onClick={() => change(call('continue.removeLaunchPath', { session, kind, index }))}
              />
            </div>
          ))}
        </div>
      ))}
      <TextField label="Fallback model" {...field('fallbackModel')} />
      <div className="line">
        <TextField label="Turn limit" type="number" min={1} {...field('maxTurns')} />
        <TextField label="Budget in US dollars" type="number" min={0} step="any" {...field('maxBudgetUsd')} />
      </div>
    </Dialog>
  );
}
