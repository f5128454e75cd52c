import type { SDKAssistantMessage, SDKPartialAssistantMessage } from '@anthropic-ai/claude-agent-sdk';
import type { Row } from '../../../contract/views/conversation.ts';

export interface LiveRows {
  list(): Row[];
  addPrompt(uuid: string, text: string, images: string[], changedFiles: string | null): void;
  /** Returns the text added to a row, or whether the list itself changed. */
  stream(event: SDKPartialAssistantMessage['event']): { row: string; text: string } | boolean;
  /** Gives the streamed row the uuid that it has in the transcript. */
  complete(message: SDKAssistantMessage): void;
  drop(unwanted: (row: Row) => boolean): void;
}

/** The messages of a turn from when they are sent or streamed until the transcript holds them. */
export function createLiveRows(): LiveRows {
  let rows: Row[] = [];
  let streaming: Extract<Row, { kind: 'reply' | 'thinking' }> | null = null;
  let made = 0;
  const newRow = (uuid: string | null) => ({ key: `live:${made++}`, uuid, time: Date.now(), inContext: true });
  const drop = (unwanted: (row: Row) => boolean): void => void (rows = rows.filter((row) => !unwanted(row)));

  return {
    drop,
    list: () => rows.map((row) => ({ ...row })),
    addPrompt(uuid, text, images, changedFiles) {
      rows.push({ ...newRow(uuid), kind: 'prompt', text, images, changedFiles, midTurn: false });
    },
    stream(event) {
      if (event.type === 'content_block_start') {
        // A block that never completed belongs to a request that was retried.
        drop((row) => row.uuid === null);
        const { type } = event.content_block;
        if (type === 'text') streaming = { ...newRow(null), kind: 'reply', text: '', interrupted: false };
        else streaming = type === 'thinking' ? { ...newRow(null), kind: 'thinking', text: '', durationMs: null } : null;
        if (streaming) rows.push(streaming);
        return true;
      }
      if (event.type !== 'content_block_delta' || streaming === null) return false;
      const text =
        event.delta.type === 'text_delta'
          ? event.delta.text
          : event.delta.type === 'thinking_delta'
            ? event.delta.thinking
            : '';
      streaming.text += text;
      return { row: streaming.key, text };
    },
    complete({ uuid }) {
      if (streaming) streaming.uuid = uuid;
      streaming = null;
    },
  };
}
