import type { TranscriptBuilder } from '../../transcript/builder.ts';
import type { Stage } from './stage.ts';

const SESSION = `import { store } from './store'

const TTL = 3600

export function load(id: string) {
  const session = store.get(id)
  if (!session || session.age > TTL) return null
  return session
}
`;
const MIDDLEWARE = `import { verify } from './tokens'

export function requireUser(req: Request) {
  const token = req.cookies.sid
  return verify(token)
}
`;
const LOGOUT = `export async function logoutAll(user: User) {
  await cookies.clear(user)
}
`;
const HANDLERS = ['account', 'orders', 'invoices', 'addresses', 'wishlist', 'reviews'];
const PASSING =
  '\u001b[32m✓\u001b[39m auth/middleware.test.ts \u001b[2m(18 tests)\u001b[22m\n\u001b[32m✓\u001b[39m auth/session.test.ts \u001b[2m(24 tests)\u001b[22m\n\nTests  \u001b[1m\u001b[32m42 passed\u001b[39m\u001b[22m (42)';

const handler = (name: string): string => `export function ${name}(req: Request) {
  const user = verify(req.cookies.sid)
  if (!user) throw new Unauthorized()
  return render('${name}', { user, items: db.${name}.forUser(user.id) })
}
`;

/** A refactoring whose files have since changed, with two forks that try different designs. */
export function writeAuthStory(stage: Stage): void {
  const main = stage.session('shop', 'feat/auth', 26);
  main.name('auth-refactor');
  main.prompt('Map the auth code. Where do we check tokens?');
  main.think(
    'The handlers each seem to check the cookie themselves. A subagent can list them while I read the session code.',
  );
  const brief = 'List every route that verifies a token itself.';
  const scout = stage.session('shop', 'feat/auth', 26, { id: 'a41c07', of: main });
  scout.prompt(brief);
  scout.bash('grep -rl "verify(" src/routes', HANDLERS.map((name) => `src/routes/${name}.ts`).join('\n'));
  scout.reply('Six handlers call `verify` directly.');
  main.tool('Agent', { description: 'Find token checks', prompt: brief }, 'Six handlers call `verify` directly.', {
    agentId: 'a41c07',
  });
  for (const name of HANDLERS) main.read(stage.file(`shop/src/routes/${name}.ts`, handler(name)), handler(name));
  main.reply(
    'Each of the six route handlers reads the `sid` cookie and calls `verify` itself.\n\n| Where | Checks expiry | On failure |\n|---|---|---|\n| Route handlers | No | Throws `Unauthorized` |\n| `requireUser` | Yes | Returns `null` |',
  );

  const beforeDetour = main.state.leaf;
  main.prompt('Rename the cookie to session everywhere.');
  main.reply('That would sign everyone out at the next deploy. Shall I go ahead?');
  main.state.leaf = beforeDetour;

  main.prompt('Move token checks out of the route handlers. Keep the old cookie name for one release.');
  main.think('One helper can accept both names, and the handlers can call it.');
  const todos = ['Accept both cookie names', 'Call requireUser from the handlers', 'Drop the old name'].map(
    (content, index) => ({ content, status: index < 2 ? 'completed' : 'pending' }),
  );
  main.tool('TodoWrite', { todos }, 'Todos have been updated.');
  main.read(
    stage.file(
      'shop/src/auth/session.ts',
      SESSION.replace('3600', '900').replace('export function', 'export async function'),
    ),
    SESSION,
  );
  const accepted = '  const token = req.cookies.session ?? req.cookies.sid\n  if (!token) throw new Unauthorized()';
  const middleware = stage.file(
    'shop/src/auth/middleware.ts',
    MIDDLEWARE.replace('  const token = req.cookies.sid', accepted),
  );
  main.read(middleware.replace('middleware', 'legacy'), "export const LEGACY_COOKIE = 'sid'\n");
  main.read(middleware, MIDDLEWARE);
  main.edit(middleware, MIDDLEWARE, '  const token = req.cookies.sid', accepted);
  const logout = stage.file('shop/src/auth/logout.ts', LOGOUT);
  main.read(logout, LOGOUT);
  main.bash('npm test -- auth', PASSING);
  main.reply(
    'Token checks now live in `requireUser`. Both cookie names are accepted, so the deploy signs nobody out.\n\nTwo things remain:\n\n1. The admin routes still parse the header themselves.\n2. `legacy.ts` can go once the old name is dropped.',
  );

  const jwt = fork(stage, main, 'try-jwt-rotation', 25.5);
  jwt.prompt('Implement logout everywhere using short-lived rotating tokens.');
  jwt.edit(logout, LOGOUT, 'cookies.clear(user)', 'users.bumpTokenVersion(user.id)');
  jwt.reply(
    'Tokens expire after 15 minutes and rotate on use. Logout bumps a per-user version, so old tokens stop working at their next refresh.',
  );
  jwt.prompt('Run the auth tests.');
  jwt.bash('npm test -- auth', PASSING);
  jwt.reply('All 42 tests pass.');

  const table = fork(stage, main, 'try-server-sessions', 25.2);
  table.prompt('Implement logout everywhere using a server-side session table.');
  table.edit(logout, LOGOUT, 'cookies.clear(user)', 'sessions.deleteWhere({ userId: user.id })');
  table.write(
    logout.replace('logout.ts', 'sessions.sql'),
    'create table sessions (\n  id text primary key,\n  user_id integer not null\n);\n',
  );
  table.reply(
    'Each login inserts a row in `sessions`. Logout deletes the user’s rows, which takes effect at once and costs a query per request.',
  );
  table.prompt('The migration fails on an empty database.');
  table.reply('The index was created before the table. I reordered the two steps.');
  table.prompt('Run the auth tests.');
  table.bash(
    'npm test -- auth',
    '\u001b[31m✗\u001b[39m auth/session.test.ts\n\nTests  \u001b[31m2 failed\u001b[39m | 40 passed (42)',
    1,
  );
  table.reply('40 of 42 tests pass. Two still expect a stateless token.');
}

function fork(stage: Stage, parent: TranscriptBuilder, name: string, hoursAgo: number): TranscriptBuilder {
  const branch = stage.session('shop', 'feat/auth', hoursAgo);
  branch.copyFrom(parent);
  branch.name(name);
  return branch;
}
