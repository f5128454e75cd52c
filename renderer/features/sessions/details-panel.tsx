import { Copy } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import type { Session } from '../../../contract/views/session.ts';
import { count } from '../../../contract/words.ts';
import { expectArrival } from '../../app/late-arrival.ts';
import { openSession } from '../../app/navigation.ts';
import { call } from '../../client/engine.ts';
import { Button } from '../../ui/button.tsx';
import { bytes, fullTime } from '../../ui/format.ts';
import { attempt } from '../../ui/toasts.tsx';
import { copyCommand } from '../continue/copy-command.ts';
import { useHomePath, useOverview } from '../import/store.ts';
import { SessionLink } from './session-link.tsx';

/** It comes back as a branch if another file has taken its place. */
async function restore({ key }: Session): Promise<void> {
  const arrive = expectArrival();
  const { session } = await call('sessions.restore', { session: key });
  arrive(`Restored “${session.title}”.`, () => openSession(session.key));
}

export function DetailsPanel({ session }: { session: Session }) {
  const homePath = useHomePath();
  const store = useOverview((overview) => overview?.stores.find(({ id }) => id === session.store)?.path);
  const facts: [string, ReactNode][] = [
    ['Id', <code key="id">{session.id}</code>],
    [
      'Forked from',
      session.parentId && (
        <>
          <SessionLink from={session} id={session.parentId} />
          <br />
          <code className="muted">{session.parentId}</code>
        </>
      ),
    ],
    ['Folder', session.cwd && homePath(session.cwd)],
    ['Also uses', session.addedDirectories.map(homePath).join(', ')],
    ['Branch', session.gitBranch],
    [
      'Pull requests',
      session.pullRequests.length > 0 &&
        session.pullRequests.map((url) => (
          <a key={url} href={url} title={url} target="_blank" rel="noreferrer">
            #{url.split('/').at(-1)}{' '}
          </a>
        )),
    ],
    ['Tags', [...session.tags, session.sdkTag ?? []].flat().join(', ')],
    ['Started', fullTime(session.createdAt)],
    ['Last activity', fullTime(session.lastActivity)],
    ['Model', session.model],
    ['Claude Code', session.cliVersion],
    ['Size', bytes(session.bytes)],
    ['Damaged', session.damagedLines > 0 && count(session.damagedLines, 'line')],
    ['Store', store && homePath(store)],
  ];
  return (
    <>
      <dl className="facts">
        {facts
          .filter(([, value]) => Boolean(value))
          .map(([label, value]) => (
            <Fragment key={label}>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </Fragment>
          ))}
      </dl>
      {session.hiddenInPicker && (
        <p className="muted">
          Claude Code’s picker does not list sessions begun through the Agent SDK. Resume this one with{' '}
          <code>claude --resume {session.id}</code>
        </p>
      )}
      <div className="line wraps">
        <Button onClick={() => copyCommand(session)}>
          <Copy />
          Copy resume command
        </Button>
        {!session.inStore && <Button onClick={() => attempt(restore(session))}>Restore to Claude Code</Button>}
      </div>
    </>
  );
}
