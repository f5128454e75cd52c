import { useState } from 'react';
import type { Input } from '../../../contract/operations.ts';
import type { PermissionMode } from '../../../contract/views/continue.ts';
import type { Session } from '../../../contract/views/session.ts';
import { expectArrival } from '../../app/late-arrival.ts';
import { navigate } from '../../app/navigation.ts';
import { call } from '../../client/engine.ts';
import { useQuery } from '../../client/use-query.ts';
import { Button, Select } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Fault } from '../../ui/states.tsx';
import { TextArea } from '../../ui/text-field.tsx';
import { MODES } from '../continue/store.ts';

type Strategy = Input<'forks.explore'>['strategy'];

const MAX_FORKS = 4;
const STRATEGIES: [Strategy, string][] = [
  ['worktrees', 'Each in its own git worktree'],
  ['plan', 'All in this folder, in plan mode'],
  ['in-turn', 'In this folder, one at a time'],
];
const EXPLANATIONS: Record<Strategy, string> = {
  worktrees:
    'Each fork gets a copy of your files, uncommitted changes included, on a new git branch. Files that git ignores, such as installed packages, are not copied.',
  plan: 'The forks only plan, so none changes a file.',
  'in-turn': 'The forks share your files: each one starts on what the one before it left.',
};

export function ExploreDialog({ session }: { session: Session }) {
  const { value: canIsolate, error } = useQuery('forks.canIsolate', { session: session.key });
  const [prompts, setPrompts] = useState(['', '']);
  const [chosen, setChosen] = useState<Strategy>();
  const [mode, setMode] = useState<PermissionMode>('default');
  const strategy = chosen ?? (canIsolate === false ? 'plan' : 'worktrees');
  const given = prompts.filter((prompt) => prompt.trim() !== '');

  async function run(): Promise<void> {
    const arrive = expectArrival();
    const [left, right] = await call('forks.explore', { session: session.key, prompts: given, strategy, mode });
    if (left && right) arrive('The forks have started.', () => navigate({ comparing: [left.key, right.key] }));
  }

  return (
    <Dialog
      title="Explore"
      size="wide"
      action={{ label: 'Explore', run, disabled: given.length < 2 || canIsolate === undefined }}
      aside={
        prompts.length < MAX_FORKS && (
          <Button repeats onClick={() => setPrompts([...prompts, ''])}>
            Add an approach
          </Button>
        )
      }
    >
      <p className="muted">Each prompt runs in its own fork of this conversation, and you watch them side by side.</p>
      {prompts.map((prompt, index) => (
        <TextArea
          key={index}
          label={`Approach ${index + 1}`}
          rows={2}
          value={prompt}
          onChange={(text) => setPrompts(prompts.with(index, text))}
        />
      ))}
      <div className="line">
        <Select
          className="input"
          label="Where they run"
          value={strategy}
          options={STRATEGIES.filter(([each]) => each !== 'worktrees' || canIsolate !== false)}
          onChange={setChosen}
        />
        {strategy !== 'plan' && (
          <Select
            className="input"
            label="Permission mode of the forks"
            value={mode}
            options={MODES}
            onChange={setMode}
          />
        )}
      </div>
      <p className="muted">
        {canIsolate === false &&
          'This folder is not in a git repository with a commit, or git ignores it, so forks that ran at once would overwrite each other’s files. '}
        {EXPLANATIONS[strategy]}
      </p>
      <Fault>{error}</Fault>
    </Dialog>
  );
}
