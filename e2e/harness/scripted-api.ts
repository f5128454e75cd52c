import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { text as readText } from 'node:stream/consumers';

/** An input can be a function of the request, as JSON. */
type ScriptedBlock = string | { tool: string; input: object | ((request: string) => object) };

export interface ScriptedReply {
  blocks?: ScriptedBlock[];
  /** The stream stops after the first word of its first text, until this resolves. */
  pause?: Promise<unknown>;
  inputTokens?: number;
  error?: { status: number; type: string; message: string };
}

interface Block {
  type: string;
  text?: string;
}

export interface ApiRequest {
  model: string;
  stream?: boolean;
  system?: string | Block[];
  tools?: { name: string }[];
  messages: { role: string; content: string | Block[] }[];
}

export interface ScriptedApi {
  url: string;
  /** After a prompt that contains `prompt`, gives these replies in turn. */
  on(prompt: string, ...replies: (ScriptedBlock | ScriptedReply)[]): void;
  /** The conversation requests received, without the CLI's own title and compaction requests. */
  turns: ApiRequest[];
  compactions: ApiRequest[];
  /** The messages of the latest conversation request, as JSON. */
  lastSent(): string;
  close(): void;
}

export const SCRIPTED_SUMMARY = 'The work so far, in brief.';

function textsIn(content: string | Block[] | undefined): string[] {
  return typeof content === 'string' ? [content] : (content ?? []).flatMap((block) => block.text ?? []);
}

/** A Messages API on loopback that the real CLI can talk to. */
export async function startScriptedApi(): Promise<ScriptedApi> {
  const scripts = new Map<string, ScriptedReply[]>();
  const turns: ApiRequest[] = [];
  const compactions: ApiRequest[] = [];

  function replyTo(request: ApiRequest): ScriptedReply {
    const latest = textsIn(request.messages.findLast(({ role }) => role === 'user')?.content).join();
    if (latest.includes('create a detailed summary')) {
      compactions.push(request);
      return { blocks: [`<summary>${SCRIPTED_SUMMARY}</summary>`] };
    }
    if (!request.tools?.length || latest.includes('[SUGGESTION MODE'))
      return { blocks: ['{"title":"Scripted session"}'] };
    turns.push(request);
    let given = 0;
    for (const { role, content } of request.messages.toReversed()) {
      if (role === 'assistant') given++;
      const typed = role === 'user' ? textsIn(content).filter((text) => !text.startsWith('<system-reminder>')) : [];
      const script = [...scripts].findLast(([prompt]) => typed.some((text) => text.includes(prompt)));
      if (script) return script[1][given] ?? { blocks: ['Done.'] };
    }
    return { blocks: ['Done.'] };
  }

  async function handle(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const body = await readText(incoming);
    const send = (status: number, value: object) =>
      void response
        .writeHead(status, { 'content-type': 'application/json', 'x-should-retry': 'false' })
        .end(JSON.stringify(value));
    const path = incoming.url?.split('?')[0];
    if (path === '/v1/messages/count_tokens') return send(200, { input_tokens: body.length >> 2 });
    if (path !== '/v1/messages') return send(404, { type: 'error', error: { type: 'not_found_error', message: 'No' } });

    const request: ApiRequest = JSON.parse(body);
    const reply = replyTo(request);
    if (reply.error) return send(reply.error.status, { type: 'error', error: reply.error });
    const message = buildMessage(request.model, reply, body);
    return request.stream ? streamMessage(response, message, reply.pause) : send(200, message);
  }

  const server = createServer((incoming, response) => void handle(incoming, response).catch(() => response.destroy()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const address = server.address();
  return {
    url: `http://127.0.0.1:${typeof address === 'object' ? address?.port : ''}`,
    turns,
    compactions,
    on(prompt, ...replies) {
      scripts.set(
        prompt,
        replies.map((reply) => (typeof reply === 'string' || 'tool' in reply ? { blocks: [reply] } : reply)),
      );
    },
    lastSent: () => JSON.stringify(turns.at(-1)?.messages ?? []),
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

function buildMessage(model: string, { blocks = [], inputTokens }: ScriptedReply, request: string) {
  const newId = (prefix: string) => `${prefix}_${randomUUID().replaceAll('-', '')}`;
  return {
    id: newId('msg'),
    type: 'message',
    role: 'assistant',
    model,
    content: blocks.map((block) =>
      typeof block === 'string'
        ? { type: 'text', text: block }
        : {
            type: 'tool_use',
            id: newId('toolu'),
            name: block.tool,
            input: typeof block.input === 'function' ? block.input(request) : block.input,
          },
    ),
    stop_reason: blocks.every((block) => typeof block === 'string') ? 'end_turn' : 'tool_use',
    usage: { input_tokens: inputTokens ?? request.length >> 2, output_tokens: 20 },
  };
}

async function streamMessage(
  response: ServerResponse,
  message: ReturnType<typeof buildMessage>,
  pause?: Promise<unknown>,
) {
  const emit = (type: string, fields: object = {}) =>
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`);
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  emit('message_start', { message: { ...message, content: [], stop_reason: null } });
  for (const [index, block] of message.content.entries()) {
    const empty = block.text === undefined ? { input: {} } : { text: '' };
    emit('content_block_start', { index, content_block: { ...block, ...empty } });
    if (block.input) {
      emit('content_block_delta', {
        index,
        delta: { type: 'input_json_delta', partial_json: JSON.stringify(block.input) },
      });
    }
    for (const text of block.text?.split(/(?<= )/) ?? []) {
      emit('content_block_delta', { index, delta: { type: 'text_delta', text } });
      await pause;
    }
    emit('content_block_stop', { index });
  }
  emit('message_delta', { delta: { stop_reason: message.stop_reason }, usage: { output_tokens: 20 } });
  emit('message_stop');
  response.end();
}

/** A reply's `pause` that a test ends. Playwright may run on a Node that lacks `Promise.withResolvers`. */
export function createGate() {
  const signal = new EventTarget();
  return { promise: once(signal, 'open'), open: () => signal.dispatchEvent(new Event('open')) };
}
