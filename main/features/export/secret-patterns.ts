export interface Secret {
  kind: string;
  /** What to take out. A key's lines are listed one by one, since it is also shown with line numbers. */
  values: string[];
  /** The text around a value too short to be taken out wherever it occurs. */
  context?: [before: string, after: string];
}

const TOKENS: [kind: string, pattern: string][] = [
  ['Anthropic key', String.raw`sk-ant-[\w-]{16,}`],
  [
    'API key',
    String.raw`sk-(?:(?:proj|svcacct|admin|or-v1)-[\w-]{20,}|[A-Za-z0-9]{32,})|(?:gsk_|xai-|pplx-|r8_|hf_|lin_api_|ntn_|sbp_|do[opr]_v1_|shp(?:at|ss|ca|pa)_|dapi)[A-Za-z0-9]{30,}`,
  ],
  ['GitHub token', String.raw`gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{22,}`],
  ['GitLab token', String.raw`gl(?:pat|rt|dt|ptt)-[\w-]{20,}`],
  ['AWS key id', String.raw`A[KS]IA[A-Z0-9]{16}\b`],
  ['Google key', String.raw`AIza[\w-]{35}|ya29\.[\w.-]{20,}|GOCSPX-[\w-]{20,}|1//0[\w-]{40,}`],
  ['Slack token', String.raw`x(?:ox[a-z]|app)-[\w-]{10,}|hooks\.slack\.com/services/[\w/]{20,}`],
  ['Stripe key', String.raw`[sr]k_(?:live|test)_[A-Za-z0-9]{16,}|whsec_[A-Za-z0-9]{24,}`],
  ['Package token', String.raw`npm_[A-Za-z0-9]{30,}|pypi-[\w-]{50,}|dckr_pat_[\w-]{20,}`],
  [
    'Service token',
    String.raw`SG\.[\w-]{20,}\.[\w-]{20,}|hv[sb]\.[\w-]{24,}|AGE-SECRET-KEY-1[A-Z0-9]{50,}|discord(?:app)?\.com/api/webhooks/\d+/[\w-]{30,}`,
  ],
  ['Web token', String.raw`eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}`],
];
const TOKEN = new RegExp(TOKENS.map(([, pattern]) => `(${pattern})`).join('|'), 'g');
const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----([^]{0,16000}?)(?:-----END|$)/g;
const URL_PASSWORD = /:\/\/[^\s:/@'"]{0,100}:([^\s/'"]{1,200})@(?=[\w[])/g;
const COMMAND_PASSWORD =
  /(?:curl\b.{0,200}? (?:-u|--user) +["']?[^\s:]+:|mysql\w* .{0,200}?-p|sshpass +-p *)["']?([^\s"']{4,})/g;
const AUTHORIZATION =
  /(?:authorization["'\\]*\]?\s{0,3}[:=,]\s{0,3}["'\\`]*(?:(?:bearer|basic|token|apikey) +)?|bearer +)([\w.~+/=:-]{8,})/gi;
const NAME_END = String.raw`(?:(pass(?:word|wd|phrase)|[_.-]pass|[_.-]pwd)|secret(?:[_-]?(?:access[_-]?)?key(?:[_-]?base)?)?|token|(?:api|access|private|signing|encryption|master|account|auth|license|app)[_-]?key|credentials?|_auth)`;
const ASSIGNMENT = new RegExp(
  String.raw`${NAME_END}(?:\\?["'\]]){0,2}([ \t]{0,20}(?::=|=>|[:=])[ \t]{0,20})(?:\\?"([^"\n]{1,500}?)\\?"|'([^'\n]{1,500})'|([^\s"'\`]{1,4000}))`,
  'gi',
);
const SECRET_NAME = new RegExp(`(?:${NAME_END}|authorization)$`, 'i');

const PLACEHOLDER =
  /^(?:[$%<{[(*.…]|x{3,}|(?:true|false|null|none|nil|undefined|string|required|optional|pass(?:word)?|secret|token|changeme|redacted)$)|\$\{|\{\{|\.\.\.|…|\*{3}|x{6}|your[_ -]|placeholder|example|redacted/i;
const SHORTEST_GLOBAL = 6;
export const SHORTEST_SCANNED = 10;

/** `matchAll` copies its pattern, which takes longer than searching most texts. */
export const matchesIn = (text: string, pattern: RegExp): Iterable<RegExpExecArray> =>
  text.search(pattern) === -1 ? [] : text.matchAll(pattern);

/** Every secret that a text shows by its own form or by what surrounds it. Nothing in the text can switch a rule off. */
export function findSecrets(text: string, report: (secret: Secret) => void): void {
  if (text.length < SHORTEST_SCANNED) return;
  for (const match of matchesIn(text, TOKEN)) {
    // Inside a longer word it is chance, as in base64; but an escape such as \n or a colour code may come just before.
    if (
      /[A-Za-z0-9]$/.test(
        text.slice(Math.max(0, match.index - 8), match.index).replace(/(?:\\[nrt]|\[[\d;]*m|%\w\w)$/, ' '),
      )
    )
      continue;
    if (!/x{8}|EXAMPLE/i.test(match[0]))
      report({ kind: TOKENS[match.slice(1).findIndex(Boolean)]?.[0] ?? 'Token', values: [match[0]] });
  }
  for (const [, body = ''] of text.includes('PRIVATE KEY') ? text.matchAll(PRIVATE_KEY) : []) {
    const lines = body
      .replaceAll(/\\[nr]/g, '\n')
      .match(/[A-Za-z0-9+/]{16,}=*|(?<![A-Za-z0-9+/])[A-Za-z0-9+/]{6,}=*(?=\s*(?:\d+\W)?$)/g);
    if (lines?.some((line) => line.length >= 40)) report({ kind: 'Private key', values: lines });
  }
  for (const [, password = ''] of matchesIn(text, URL_PASSWORD)) {
    if (!PLACEHOLDER.test(password)) report(inContext('Password in a URL', password, ':', '@'));
  }
  for (const [whole, password = ''] of matchesIn(text, COMMAND_PASSWORD)) {
    if (!PLACEHOLDER.test(password) && looksRandom(password))
      report(inContext('Password', password, whole.slice(0, -password.length).slice(-3), ''));
  }
  for (const [, value = ''] of matchesIn(text, AUTHORIZATION)) {
    if (looksRandom(value) && !PLACEHOLDER.test(value))
      report({ kind: 'Authorization header', values: [value.replace(/[.:]+$/, '')] });
  }
  for (const match of matchesIn(text, ASSIGNMENT)) {
    const secret = assignedSecret(text, match);
    if (secret) report(secret);
  }
}

export const isSecretName = (name: string): boolean => name.length > 3 && SECRET_NAME.test(name);

/** Like `findSecrets`, for a field of a JSON object, whose name and value are separate strings. */
export function findSecretField(name: string, value: string, report: (secret: Secret) => void): void {
  if (value.length <= 4000 && isSecretName(name))
    findSecrets(`"${name}": "${value}"`, (secret) => report({ ...secret, context: undefined }));
}

function inContext(kind: string, value: string, before: string, after: string): Secret {
  return { kind, values: [value], context: value.length < SHORTEST_GLOBAL ? [before, after] : undefined };
}

/** Letters with digits, or a run that changes case too often to be a name. */
function looksRandom(value: string): boolean {
  return (/\d/.test(value) && /[a-z]/i.test(value)) || (value.match(/[a-z][A-Z]/g)?.length ?? 0) > value.length / 6 + 1;
}

function assignedSecret(text: string, match: RegExpExecArray): Secret | null {
  const [whole, passwordName, operator = '', doubleQuoted, singleQuoted, bare] = match;
  const isQuoted = bare === undefined;
  const before = text.slice(Math.max(0, match.index - 60), match.index);
  const name = `${/[\w.-]*$/.exec(before)?.[0]}${whole.slice(0, whole.indexOf(operator))}`;
  const isEnv = operator === '=' && (name === name.toUpperCase() || name.startsWith('--'));
  const isParameter = operator === '=' && /[?&;]$/.test(before.replace(/[\w.-]*$/, ''));
  const value =
    doubleQuoted ??
    singleQuoted ??
    (bare ?? '').split(isParameter ? /[&;#)]|\\n/ : /\\n/)[0]?.replace(isEnv ? /;$/ : /$/, '') ??
    '';
  if (PLACEHOLDER.test(value) || /^(?:https?:|[~.]?\/|=)/.test(value)) return null;
  // Names, paths through objects and calls are code, however secret the variable that they are assigned to.
  if (
    /^[A-Z][A-Z_]*_[A-Z_]+$/.test(value) ||
    (!isQuoted && !isEnv && (/[(){}[\]<>]|[,;:]$/.test(value) || /^[\w$]+(?:\??\.[a-z_$][\w$]{0,30})+$/i.test(value)))
  )
    return null;

  const endsLine = /^[ \t]*(?:#.*)?(?:\r?\n|\\n|$)/.test(
    text.slice(match.index + whole.length, match.index + whole.length + 200),
  );
  const isPlainSetting =
    operator.trim() === ':' &&
    endsLine &&
    /^[a-z]+$/.test(value) &&
    /(?:^|[\n\t→])[ \t-]*$/.test(before.replace(/[\w.-]*$/, ''));
  const isPassword =
    passwordName !== undefined &&
    value.length >= 4 &&
    (isQuoted
      ? !/^\p{Lu}\p{Ll}+(?: \p{L}+)*[.!?:]?$/u.test(value)
      : isEnv || isParameter || /[\d!@#$%^&*]/.test(value) || (isPlainSetting && value.length >= 8));
  const isKey = !value.includes(' ') && value.length >= 8 && (looksRandom(value) || (isEnv && value.length >= 12));
  if (!isPassword && !isKey) return null;
  const at = whole.lastIndexOf(value);
  return inContext(passwordName ? 'Password' : 'Secret setting', value, whole.slice(0, at), '');
}
