import { randomUUID } from 'node:crypto';
import { messageOf } from '../../../contract/errors.ts';
import type { Draft, LiveState, NoticeChoice, PermissionMode, Problem } from '../../../contract/views/continue.ts';
import { hashId } from '../../transcript/hash-id.ts';
import type { Services } from '../services.ts';
import { checkSession } from '../staleness/check-session.ts';
import { noticeToSend } from '../staleness/notice.ts';
import { connect, type Connection, isCommand } from './connection.ts';
import { releasePrompts, returnPrompts } from './held-prompts.ts';
import { createLiveRows } from './live-rows.ts';
import { type Answer, createPermissions } from './permissions.ts';
import { prepareLaunch, refuseIfBlocked } from './prepare-launch.ts';
import { crashFault } from './problems.ts';

export interface Turn {
  /** Under which its prompt is held. */
  id: string;
  prompt: Draft;
  mode: PermissionMode;
  model?: string;
  notice?: NoticeChoice;
}

/** One session's turns, queue and questions. It starts the CLI when there is something to send. */
export interface Run {
  state(): LiveState;
  send(turn: Turn): void;
  unqueue(id: string): void;
  interrupt(): Promise<void>;
  setMode(mode: PermissionMode): Promise<void>;
  answer(answer: Answer): void;
  connection(): Connection | null;
  close(): Promise<void>;
}

const IDLE_MS = 60_000;
/** The window swaps a live row for the transcript's by itself, so dropping one is only tidying up. */
const TIDY_MS = 1500;

export function createRun(services: Services, key: number, onChange: (state: LiveState) => void): Run {
  const { sessions, desktop, library } = services;
  const rows = createLiveRows();
  const live: Omit<LiveState, 'rows' | 'queued'> = {
    session: key,
    phase: 'closed',
    requests: [],
    notices: [],
    problem: null,
    mode: 'default',
    backgroundTasks: 0,
  };
  let queue: Turn[] = [];
  let current: { turn: Turn; answered: boolean; cancelled: boolean } | null = null;
  let connection: Connection | null = null;
  let starting = Promise.resolve();
  let ending = Promise.resolve();
  let idleTimer: NodeJS.Timeout | undefined;
  let tidyTimer: NodeJS.Timeout | undefined;

  const isBusy = (): boolean => live.phase !== 'idle' && live.phase !== 'closed';
  const state = (): LiveState => ({
    ...live,
    rows: rows.list(),
    queued: queue.map(({ id, prompt }) => ({ id, text: prompt.text })),
  });
  const update = (change: Partial<typeof live> = {}): void => {
    Object.assign(live, change);
    if (isBusy() || connection) services.runs.set(key, { busy: isBusy, close });
    else services.runs.delete(key);
    onChange(state());
  };
  const notify = (text: string): void => {
    for (const { title } of sessions.describe([key])) void desktop.notify(key, title, text);
  };
  const permissions = createPermissions((requests, added) => {
    update({ requests });
    if (added)
      notify(
        added.tool === 'AskUserQuestion' ? 'Claude has a question.' : `Claude needs your approval for ${added.tool}.`,
      );
  });

  function tidySoon(): void {
    clearTimeout(tidyTimer);
    tidyTimer = setTimeout(() => {
      const recent = new Set(
        services.conversations
          .open(key)
          .reading.growing.slice(-1000)
          .map(({ id }) => id),
      );
      rows.drop((row) => !isBusy() || (row.uuid !== null && recent.has(hashId(row.uuid))));
      update();
    }, TIDY_MS).unref();
  }

  async function open(turn: Turn): Promise<Connection> {
    const launch = await prepareLaunch(services, key);
    const opened = await connect(services, launch, turn, {
      asker: permissions.asker,
      onStream(event) {
        const change = rows.stream(event);
        if (current && !current.answered) releasePrompts(library, key, [current.turn.id]);
        if (current) current.answered = true;
        // A scheduled task or a background result can start a turn by itself.
        if (change === true || live.phase !== 'working') update({ phase: 'working' });
        if (typeof change === 'object') services.emit({ type: 'continue.text', session: key, ...change });
      },
      onReply(message) {
        rows.complete(message);
        update();
        tidySoon();
      },
      onStatus: update,
      onNotice: (text) => update({ notices: [...live.notices.filter((other) => other !== text), text].slice(-3) }),
      onTurnEnd: (fault) => void (ending = endTurn(fault)),
      onExit(cause) {
        if (connection !== opened) return;
        void disconnect();
        if (isBusy()) ending = endTurn(crashFault(cause));
        else update({ phase: 'closed', backgroundTasks: 0 });
      },
    });
    return opened;
  }

  async function begin(turn: Turn): Promise<void> {
    clearInterval(idleTimer);
    const mine = (current = { turn, answered: false, cancelled: false });
    const { text, images } = turn.prompt;
    const uuid = randomUUID();
    update({ phase: connection ? 'working' : 'starting', problem: null, notices: [], mode: turn.mode });
    try {
      // Checked now, since a queued prompt can wait long.
      const notice =
        turn.notice && !isCommand(turn.prompt)
          ? noticeToSend((await checkSession(services, key)).notice, turn.notice)
          : null;
      if (!isCommand(turn.prompt)) rows.addPrompt(uuid, text, images, notice);
      update();
      if (connection) await refuseIfBlocked(services, key);
      if (connection && !(await connection.isCurrent())) await disconnect();
      connection ??= await open(turn);
      if (mine.cancelled) return await endTurn(null);
      await connection.send(uuid, turn, notice);
      // A CLI that dies at once has ended the turn by now.
      if (current === mine) update({ phase: /^\/compact(\s|$)/.test(text) ? 'compacting' : 'working' });
    } catch (error) {
      rows.drop((row) => row.uuid === uuid);
      if (current === mine) await endTurn({ code: 'failed', message: messageOf(error) });
    }
  }

  function giveBack(turns: (Turn | undefined)[]): void {
    returnPrompts(
      services,
      key,
      turns.flatMap((turn) => turn?.id ?? []),
    );
  }

  async function endTurn(fault: Problem | null): Promise<void> {
    const ended = current;
    current = null;
    const stopped = fault !== null || ended?.cancelled;
    if (ended && !stopped) releasePrompts(library, key, [ended.turn.id]);
    // It fails for a session that was forgotten meanwhile.
    await connection?.importTranscript().catch(() => {});
    tidySoon();
    const next = stopped ? undefined : queue.shift();
    if (next) return void (starting = begin(next));
    // The CLI counts a budget over its whole life, and reads its sign-in when it starts.
    if (fault) await disconnect();
    giveBack([ended?.turn, ...queue.splice(0)]);
    update({ phase: connection ? 'idle' : 'closed', requests: [], problem: fault });
    if (!ended?.cancelled) notify(fault?.message ?? 'Claude has finished.');
    closeWhenIdle();
  }

  function closeWhenIdle(): void {
    clearInterval(idleTimer);
    idleTimer = setInterval(() => {
      if (!isBusy() && live.backgroundTasks === 0 && !connection?.hasSchedules()) void close();
    }, IDLE_MS).unref();
  }

  async function disconnect(): Promise<void> {
    const closing = connection;
    connection = null;
    live.backgroundTasks = 0;
    await closing?.stop();
  }

  async function close(): Promise<void> {
    if (current) current.cancelled = true;
    giveBack([current?.turn, ...queue.splice(0)]);
    await starting;
    await disconnect();
    // A turn that has just ended may still have a prompt to give back.
    await ending;
    // A prompt that was sent meanwhile has a CLI of its own.
    if (connection || current?.cancelled === false) return;
    clearInterval(idleTimer);
    clearTimeout(tidyTimer);
    current = null;
    rows.drop(() => true);
    update({ phase: 'closed', requests: [] });
  }

  return {
    state,
    close,
    answer: permissions.answer,
    connection: () => connection,
    send(turn) {
      if (!isBusy()) return void (starting = begin(turn));
      queue.push(turn);
      update();
    },
    unqueue(id) {
      if (queue.some((each) => each.id === id)) releasePrompts(library, key, [id]);
      queue = queue.filter((each) => each.id !== id);
      update();
    },
    async interrupt() {
      // Between two turns there is only the queue to stop.
      if (current) current.cancelled = true;
      else giveBack(queue.splice(0));
      await starting;
      if (isBusy()) await connection?.controls.interrupt();
    },
    async setMode(mode) {
      for (const turn of queue) turn.mode = mode;
      await starting;
      await connection?.setMode(mode);
      update({ mode });
    },
  };
}
