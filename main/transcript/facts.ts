import { type Entry, Flag } from './entry.ts';
import type { LineItem } from './item.ts';
import { asNumber, asObject, asString, type JsonObject } from './json.ts';

const PREVIEW_LENGTH = 300;
const MAX_LISTED = 256;
const PULL_REQUEST_URL = /https:\/\/[\w.-]+\/[\w./-]+\/(?:pull|merge_requests|pull-requests)\/\d+/;

/** What a file says about its session, gathered line by line so that a growing file is never read twice. */
export interface Facts {
  /** Has a user or assistant line outside a sidechain. */
  hasConversation: boolean;
  hasReply: boolean;
  name: string | null;
  aiTitle: string | null;
  tag: string | null;
  firstPrompt: string | null;
  firstPromptParent: number;
  firstCommand: string | null;
  startsWithLoop: boolean;
  lastPrompt: string | null;
  directories: string[];
  addedDirectories: string[];
  relocatedTo: string | null;
  /** The directory that a `--worktree` session was started from. */
  worktreeOf: string | null;
  /** Those that the session opened. */
  pullRequests: string[];
  /** The call, if any, whose result will name a new pull request. */
  pullRequestCall: number;
  /** Ids of the lines that start a tree. Sessions that share one are kin. */
  roots: number[];
  /** The sessions that its lines say they were written in, in order. */
  writers: string[];
  gitBranch: string | null;
  entrypoint: string | null;
  background: boolean;
  forkedFrom: string | null;
  /** Names of the session's plan files. */
  slugs: string[];
  firstTime: number;
  lastTime: number;
  model: string | null;
  agent: string | null;
  permissionMode: string | null;
  cliVersion: string | null;
  contextTokens: number;
  damagedLines: number;
}

export function emptyFacts(): Facts {
  return {
    hasConversation: false,
    hasReply: false,
    name: null,
    aiTitle: null,
    tag: null,
    firstPrompt: null,
    firstPromptParent: 0,
    firstCommand: null,
    startsWithLoop: false,
    lastPrompt: null,
    directories: [],
    addedDirectories: [],
    relocatedTo: null,
    worktreeOf: null,
    pullRequests: [],
    pullRequestCall: 0,
    roots: [],
    writers: [],
    gitBranch: null,
    entrypoint: null,
    background: false,
    forkedFrom: null,
    slugs: [],
    firstTime: 0,
    lastTime: 0,
    model: null,
    agent: null,
    permissionMode: null,
    cliVersion: null,
    contextTokens: 0,
    damagedLines: 0,
  };
}

export function noteRecord(facts: Facts, record: JsonObject, items: LineItem[], entry: Entry | undefined): void {
  // A repeated uuid is another line, so a prompt under it is no second try at the first one.
  if (entry?.id && entry.id === facts.firstPromptParent) facts.firstPromptParent = -1;
  switch (record.type) {
    case 'agent-setting':
      facts.agent = asString(record.agentSetting);
      break;
    case 'pr-link':
      addDistinct(facts.pullRequests, asString(record.prUrl));
      break;
    case 'worktree-state':
      facts.worktreeOf = asString(asObject(record.worktreeSession).originalCwd) ?? facts.worktreeOf;
      break;
    case 'custom-title':
      facts.name = asString(record.customTitle) || null;
      break;
    case 'ai-title':
      facts.aiTitle = asString(record.aiTitle) || facts.aiTitle;
      break;
    case 'tag':
      facts.tag = asString(record.tag) || null;
      break;
    case 'relocated':
      facts.relocatedTo = asString(record.relocatedCwd) || facts.relocatedTo;
      break;
    case 'permission-mode':
      facts.permissionMode = asString(record.permissionMode) ?? facts.permissionMode;
      break;
    case 'user':
    case 'assistant':
    case 'system':
    case 'attachment':
      if (entry === undefined || entry.flags & Flag.sidechain) break;
      noteEnvelope(facts, record, entry);
      for (const item of items) noteItem(facts, item, entry);
      break;
    default:
  }
}

function noteEnvelope(facts: Facts, record: JsonObject, entry: Entry): void {
  addDistinct(facts.directories, asString(record.cwd));
  if (entry.parent === 0) for (const id of [entry.id, entry.origin]) addDistinct(facts.roots, id);
  addDistinct(facts.writers, asString(record.requestSessionId) ?? asString(record.sessionId));
  addDistinct(facts.slugs, asString(record.slug));
  facts.gitBranch = asString(record.gitBranch) || facts.gitBranch;
  facts.entrypoint ??= asString(record.entrypoint);
  facts.background ||= record.sessionKind === 'bg';
  facts.forkedFrom = asString(asObject(record.forkedFrom).sessionId) ?? facts.forkedFrom;
  facts.permissionMode = asString(record.permissionMode) ?? facts.permissionMode;
  facts.cliVersion = asString(record.version) ?? facts.cliVersion;
  if (entry.kind === 'boundary') facts.contextTokens = asNumber(asObject(record.compactMetadata).postTokens) ?? 0;
  if (record.type !== 'user' && record.type !== 'assistant') return;

  facts.hasConversation = true;
  facts.firstTime ||= entry.time;
  facts.lastTime = Math.max(facts.lastTime, entry.time);
  if (record.type === 'user' || entry.kind === 'notice') return;
  const message = asObject(record.message);
  facts.hasReply = true;
  facts.model = asString(message.model) ?? facts.model;
  const [input, output, written, read] = tokensOf(message);
  facts.contextTokens = input + output + written + read || facts.contextTokens;
}

function noteItem(facts: Facts, item: LineItem, entry: Entry): void {
  if (item.kind === 'command' && facts.firstPrompt === null && !facts.hasReply) {
    facts.startsWithLoop ||= item.text.includes('<command-name>/loop</command-name>');
    // The command that drew the first reply says more than a `/clear` before it.
    if (/^<(command-|bash-input)/.test(item.text)) facts.firstCommand = item.text.slice(0, 4 * PREVIEW_LENGTH);
  }
  if (item.kind === 'command') addDistinct(facts.addedDirectories, addedDirectory(item.text));
  if (item.kind === 'tool_use' && opensPullRequest(item.name, item.input)) facts.pullRequestCall = entry.ref;
  if (item.kind === 'tool_result' && entry.ref === facts.pullRequestCall && !item.isError) {
    addDistinct(facts.pullRequests, pullRequestIn(item.text));
  }
  if (item.kind !== 'prompt') return;
  facts.lastPrompt = preview(item.text);
  const replacesFirst = entry.parent === facts.firstPromptParent && !item.midTurn;
  if (!facts.firstPrompt || replacesFirst) {
    facts.firstPrompt = facts.lastPrompt;
    facts.firstPromptParent = entry.parent;
  }
}

/** Input, output, cache-written and cache-read tokens of an API message. */
export function tokensOf(message: JsonObject): [number, number, number, number] {
  const usage = asObject(message.usage);
  return [
    asNumber(usage.input_tokens) ?? 0,
    asNumber(usage.output_tokens) ?? 0,
    asNumber(usage.cache_creation_input_tokens) ?? 0,
    asNumber(usage.cache_read_input_tokens) ?? 0,
  ];
}

/** The start of a text, on one line. */
export function preview(text: string): string {
  const line = text
    .slice(0, 2 * PREVIEW_LENGTH)
    .replaceAll(/[ \t]*[\r\n][ \t\r\n]*/g, ' ')
    .trim();
  // An export finds the stub of a secret by the ellipsis.
  const isCut = line.length > PREVIEW_LENGTH || text.trimEnd().length > 2 * PREVIEW_LENGTH;
  return isCut ? `${line.slice(0, PREVIEW_LENGTH).replace(/[\ud800-\udbff]$/, '')}…` : line;
}

export function pullRequestIn(text: string): string | null {
  return PULL_REQUEST_URL.exec(text)?.[0] ?? null;
}

function opensPullRequest(tool: string, { command }: JsonObject): boolean {
  return tool === 'Bash'
    ? /\b(gh pr|glab mr) create\b/.test(asString(command) ?? '')
    : tool.endsWith('create_pull_request');
}

function addedDirectory(output: string): string | null {
  // oxlint-disable-next-line no-control-regex -- the CLI prints the path in bold
  const added = /^<local-command-stdout>Added (?:\x1b\[1m)?(.+?)(?:\x1b\[22m)? as a working directory/;
  return added.exec(output)?.[1] ?? null;
}

function addDistinct<Value>(list: Value[], value: Value | null): void {
  if (value && list.length < MAX_LISTED && !list.includes(value)) list.push(value);
}
