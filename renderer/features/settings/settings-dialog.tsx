import './settings.css';
import { call } from '../../client/engine.ts';
import { useQuery } from '../../client/use-query.ts';
import { Button, Check, Select } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Path } from '../../ui/path.tsx';
import { Answer } from '../../ui/states.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { useHomePath } from '../import/store.ts';
import { LibrarySize } from './library-size.tsx';
import { Section } from './section.tsx';

export function SettingsDialog() {
  const query = useQuery('settings.read', {});
  const homePath = useHomePath();
  const change = (work: Promise<unknown>): void => attempt(work.finally(query.refresh));
  return (
    <Dialog title="Settings" size="wide">
      <Answer query={query}>
        {({ stores, excluded, claude, terminal, terminals, offerSummary, startsAtLogin, command }) => (
          <>
            <Section
              title="Stores"
              hint="The config folders that Reprise watches. Each session continues under its own."
            >
              {stores.map(({ id: store, path, isDefault, hookInstalled }) => (
                <div key={store} className="stack tight">
                  <div className="line">
                    <span className="grow line">
                      <Path>{homePath(path)}</Path>
                    </span>
                    {!isDefault && (
                      <Button onClick={() => change(call('settings.stopWatching', { store }))}>Stop watching</Button>
                    )}
                  </div>
                  <Check checked={hookInstalled} onChange={(on) => change(call('settings.setHook', { store, on }))}>
                    Tell Claude about changed files when a session resumes in a terminal{' '}
                    <span className="muted">(adds a hook to settings.json)</span>
                  </Check>
                </div>
              ))}
              <div>
                <Button onClick={() => change(call('settings.addStore', {}))}>Add a store…</Button>
              </div>
            </Section>
            <Section title="Continuing">
              <div className="line">
                <span className="setting-name">Claude Code</span>
                <span className="grow line">
                  {claude.path === null ? 'Not found' : <Path>{homePath(claude.path)}</Path>}
                </span>
                {claude.chosen && (
                  <Button onClick={() => change(call('settings.resetClaude', {}))}>Find it for me</Button>
                )}
                <Button
                  aria-label="Choose Claude Code"
                  onClick={() => change(call('settings.chooseProgram', { program: 'claude' }))}
                >
                  Choose…
                </Button>
              </div>
              <div className="line">
                <span className="setting-name">Terminal</span>
                <div className="grow">
                  {terminal === null ? (
                    'None found'
                  ) : (
                    <Select
                      label="Terminal"
                      value={terminal}
                      options={[...new Set([...terminals, terminal])].map((name) => [name, name])}
                      onChange={(name) => change(call('settings.setTerminal', { name }))}
                    />
                  )}
                </div>
                <Button
                  aria-label="Choose a terminal"
                  onClick={() => change(call('settings.chooseProgram', { program: 'terminal' }))}
                >
                  Choose…
                </Button>
              </div>
              <Check checked={offerSummary} onChange={(on) => change(call('settings.setOfferSummary', { on }))}>
                Offer to resume large, idle sessions from a summary
              </Check>
            </Section>
            <Section title="This computer">
              <Check checked={startsAtLogin} onChange={(on) => change(call('settings.setStartsAtLogin', { on }))}>
                Start at login, and go on importing when the window is closed
              </Check>
              {command && (
                <Check
                  checked={command.installed}
                  onChange={(on) => change(call('settings.setCommandInstalled', { on }))}
                >
                  Put the <code>reprise</code> command in <code>{homePath(command.path)}</code>
                </Check>
              )}
            </Section>
            {excluded.length > 0 && (
              <Section title="Excluded from import">
                {excluded.map((each) => (
                  <div key={`${each.store}/${each.folder}`} className="line">
                    <span className="grow line">
                      <Path>{each.folder}</Path>
                    </span>
                    <Button onClick={() => change(call('settings.include', each))}>Import again</Button>
                  </div>
                ))}
              </Section>
            )}
            <LibrarySize />
          </>
        )}
      </Answer>
    </Dialog>
  );
}
