import { Play, Plus } from 'lucide-react';
import { useShallow } from 'zustand/shallow';
import { baseName } from '../../../contract/paths.ts';
import { newestFirst } from '../../../contract/sessions.ts';
import type { Session } from '../../../contract/views/session.ts';
import { composeIn, navigate, useNavigation } from '../../app/navigation.ts';
import { Button, IconButton, Select } from '../../ui/button.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { startSession } from '../continue/starting.tsx';
import { relink } from '../projects/relink.ts';
import { placeOf, useSessions } from './store.ts';
import type { Listing } from './use-listing.ts';

const SORTS = [
  ['lastActivity', 'By activity'],
  ['createdAt', 'By creation'],
  ['bytes', 'By size'],
] as const;
const BRANCHES_OFFERED = 100;

/** The list's own order can lag behind live sessions. */
function continueLatest(listed: Session[]): void {
  const { sessions } = useSessions.getState();
  const [latest] = listed.flatMap(({ key }) => sessions.get(key) ?? []).toSorted(newestFirst);
  if (latest) composeIn(latest.key);
}

export function ListHeader({ listing: { scoped: sessions, branches: used } }: { listing: Listing }) {
  const { scope, sort, branch } = useNavigation(useShallow(({ scope, sort, branch }) => ({ scope, sort, branch })));
  const places = useSessions((state) => state.places);
  const branches = [...new Set([branch, ...used])]
    .filter((name) => name !== null)
    .slice(0, BRANCHES_OFFERED)
    .toSorted();
  const own = 'path' in scope ? sessions.filter(({ cwd }) => placeOf(cwd, places)[scope.kind] === scope.path) : [];
  const continuable = own.filter(({ hidden, started }) => hidden === null && started);
  const home = own.find(({ cwd }) => 'path' in scope && cwd === scope.path) ?? own[0];
  const isGone = own.length > 0 && own.every(({ cwd }) => !placeOf(cwd, places).exists);

  return (
    <div className="list-header stack tight">
      {home && 'path' in scope && (
        <div className="line">
          <h2 className="grow clip" title={scope.path}>
            {baseName(scope.path)}
          </h2>
          {continuable.length > 0 && (
            <Button onClick={() => continueLatest(continuable)}>
              <Play />
              Continue latest
            </Button>
          )}
          <IconButton icon={Plus} label="New session here" onClick={() => attempt(startSession(home.key))} />
        </div>
      )}
      {home && isGone && (
        <div className="line gone">
          <span className="grow">This project’s folder is gone.</span>
          <Button onClick={() => attempt(relink({ session: home.key, to: 'chosen', wholeProject: true }))}>
            Locate…
          </Button>
        </div>
      )}
      <div className="line small filters">
        <Select label="Sort" value={sort} options={SORTS} onChange={(value) => navigate({ sort: value })} />
        <Select
          label="Git branch"
          value={branch ?? ''}
          options={[['', 'All branches'], ...branches.map((name) => [name, name] as const)]}
          onChange={(value) => navigate({ branch: value || null })}
        />
      </div>
    </div>
  );
}
