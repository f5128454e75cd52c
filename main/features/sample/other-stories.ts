import type { Stage } from './stage.ts';

const TOTAL = `export function total(lines: Line[]) {
  return lines.reduce((sum, line) => sum + Math.round(line.net * (1 + line.rate)), 0)
}
`;

const SHORT_STORIES: [
  project: string,
  branch: string,
  hoursAgo: number,
  title: string,
  prompt: string,
  reply: string,
][] = [
  [
    'shop',
    'main',
    0.4,
    'Fix flaky checkout test on CI',
    'Run it 20 more times to be sure.',
    'It passed 20 times in a row. The test had been racing the price request.',
  ],
  [
    'shop/.claude/worktrees/webhooks',
    'webhooks',
    74,
    'Make payment webhooks idempotent',
    'What happens if the event arrives twice?',
    'The second insert hits the unique index on `event_id`, and the handler returns 200 without charging again.',
  ],
  [
    'billing-api',
    'main',
    5,
    'Speed up the monthly invoice query',
    'Why does the invoice run take 40 minutes?',
    'It loads each customer’s usage in its own query. One grouped query does the same work:\n\n```sql\nselect customer_id, sum(units)\nfrom usage\nwhere month = $1\ngroup by customer_id;\n```',
  ],
  [
    'docs-site',
    'main',
    98,
    'Check the docs for broken links',
    'Which links broke when we moved the guides?',
    'Eleven links still point at `/guides/`. A single redirect fixes all of them.',
  ],
  [
    'infra',
    'main',
    900,
    'Migrate product images to the new bucket',
    'List every file we changed and why.',
    'Two files: `storage.tf` adds the bucket, and `cdn.tf` points the origin at it.',
  ],
];

export function writeOtherStories(stage: Stage): void {
  for (const [project, branch, hoursAgo, title, prompt, reply] of SHORT_STORIES) {
    const session = stage.session(project, branch, hoursAgo);
    session.title(title);
    session.prompt(prompt);
    session.reply(reply);
  }
  stage.file('shop/.claude/worktrees/webhooks/.git', 'gitdir: ../../../.git/worktrees/webhooks\n');

  const rounding = stage.session('shop', 'fix/rounding', 50);
  const fixed = ['sum + Math.round(line.net * (1 + line.rate)), 0)', 'sum + line.net * (1 + line.rate), 0)'] as const;
  const path = stage.file('shop/src/cart/total.ts', TOTAL.replace(...fixed));
  rounding.title('Why the cart total drifts by one cent with mixed tax rates');
  rounding.prompt('The cart total is a cent off when items have different tax rates.');
  rounding.read(path, TOTAL);
  const question = 'Where should the total be rounded?';
  rounding.tool(
    'AskUserQuestion',
    { questions: [{ question, options: [{ label: 'Once, at the end' }, { label: 'Once for each tax rate' }] }] },
    'Answered.',
    { answers: { [question]: 'Once, at the end' } },
  );
  rounding.tool(
    'ExitPlanMode',
    { plan: '# Round once\n\n1. Sum the exact amounts.\n2. Round where the total is shown.' },
    'The user approved the plan.',
  );
  rounding.edit(path, TOTAL, ...fixed);
  rounding.reply('Each line was rounded before summing, so the errors added up. The sum is now exact.');
  rounding.compact('The cart rounded each line before summing. It now rounds once, at the end.');
  rounding.command('model', 'Set model to \u001b[1mOpus\u001b[22m');
  rounding.prompt('Add a regression test for the rounding.');
  rounding.line({
    type: 'system',
    subtype: 'api_error',
    error: { status: 529, message: 'Overloaded' },
    retryAttempt: 1,
  });
  rounding.call('Bash', { command: 'npm test -- cart --watch' });
  rounding.user('[Request interrupted by user for tool use]');
  rounding.prompt('Open a pull request.');
  rounding.bash('gh pr create --fill', 'https://git.example.com/shop/shop/pull/482');
  rounding.reply('Opened pull request 482.');

  const nightly = stage.session('billing-api', 'main', 9);
  nightly.prompt('Summarise yesterday’s failed payments.', { entrypoint: 'sdk-cli' });
  nightly.reply('Three cards had expired.');
}
