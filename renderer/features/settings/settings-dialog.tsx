import './settings.css';
import type { ReactNode } from 'react';
import type { SettingsView } from '../../../contract/operations/settings.ts';
import { count } from '../../../contract/words.ts';
import { call } from '../../client/engine.ts';
import { useQuery } from '../../client/use-query.ts';
import { Button, Check, Select } from '../../ui/button.tsx';
import { Dialog, openDialog } from '../../ui/dialog.tsx';
import { bytes } from '../../ui/format.ts';
import { Path } from '../../ui/path.tsx';
import { Answer } from '../../ui/states.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { useHomePath, useOverview } from '../import/store.ts';
import { ForgetDialog } from '../organise/forget-dialog.tsx';
import { groupProjects } from '../projects/project-model.ts';
import { useSessions } from '../sessions/store.ts';

export function SettingsDialog() {
  const query = useQuery('settings.read', {});
  const homePath = useHomePath();
  const change = (work: Promise<unknown>): void => attempt(work.finally(query.refresh));
  return (
    <Dialog title="Settings" size="wide">
      <Answer query={query}>
        {({ stores, excluded, claude, terminal, terminals, offerSummary, startsAtLogin, command, storedBytes }) => (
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
            <LibrarySize storedBytes={storedBytes} />
          </>
        )}
      </Answer>
    </Dialog>
  );
}

function Section({ title, hint, children }: { title: string; hint?: string; children: ReactNode }) {
  return (
    <section className="setting-section stack">
      <div>
        <h3>{title}</h3>
        {hint && <p className="muted wrap">{hint}</p>}
      </div>
      {children}
    </section>
  );
}

function LibrarySize({ storedBytes }: Pick<SettingsView, 'storedBytes'>) {
  const { sessions, places } = useSessions();
  const path = useOverview((overview) => overview?.libraryPath ?? '');
  const homePath = useHomePath();
  const sizes = new Map(storedBytes);
  const projects = groupProjects(
    [...sessions.values()].map((session) => ({ ...session, addedDirectories: [] })),
    places,
  )
    .map((project) => ({ ...project, size: project.sessions.reduce((sum, { key }) => sum + (sizes.get(key) ?? 0), 0) }))
    .toSorted((a, b) => b.size - a.size);
  return (
    <Section
      title="Library"
      hint={`${bytes(storedBytes.reduce((sum, [, size]) => sum + size, 0))} compressed, and a search index, in ${homePath(path)}`}
    >
      <div className="stack tight">
        {projects.map((project) => (
          <div key={project.path} className="line size-row">
            <span className="grow clip" title={project.path}>
              {project.name}
            </span>
            <span className="muted">{count(project.sessions.length, 'session')}</span>
            <progress aria-label={`Size of ${project.name}`} value={project.size} max={projects[0]?.size} />
            <span className="size">{bytes(project.size)}</span>
            <Button
              tone="quiet"
              aria-label={`Forget ${project.name}`}
              onClick={() => openDialog(<ForgetDialog sessions={project.sessions} project={project.name} />)}
            >
              Forget…
            </Button>
          </div>
        ))}
      </div>
    </Section>
  );
}
