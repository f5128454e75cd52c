import { asObject, type JsonObject, parseJson } from './json.ts';

export interface BuilderOptions {
  id: string;
  cwd: string;
  gitBranch?: string;
  /** When the first line is written. */
  startAt?: number;
  /** Set for a subagent's transcript. */
  agentId?: string;
  newUuid?: () => string;
}

export type TranscriptBuilder = ReturnType<typeof createTranscriptBuilder>;

/** Writes transcripts in the CLI's format, for the sample library, tests and benchmarks. Methods return the last uuid. */
export function createTranscriptBuilder(options: BuilderOptions) {
  const { id, agentId, newUuid = () => crypto.randomUUID() } = options;
  const lines: string[] = [];
  const state: { leaf: string | null; time: number; cwd: string; tokens: number; bytes: number } = {
    leaf: null,
    time: options.startAt ?? Date.now() - 3_600_000,
    cwd: options.cwd,
    tokens: 14_000,
    bytes: 0,
  };

  function meta(record: JsonObject): void {
    const text = `${JSON.stringify({ ...record, sessionId: id })}\n`;
    lines.push(text);
    state.bytes += text.length;
  }

  /** Adds a line to the tree, under the latest one. */
  function line(record: JsonObject): string {
    const uuid = newUuid();
    const timestamp = new Date((state.time += 2000)).toISOString();
    const place = { parentUuid: state.leaf, isSidechain: agentId !== undefined, agentId };
    const envelope = { cwd: state.cwd, gitBranch: options.gitBranch ?? 'main', version: '2.1.358', entrypoint: 'cli' };
    meta({ ...place, ...envelope, ...record, uuid, timestamp });
    return (state.leaf = uuid);
  }

  function user(content: unknown, fields: JsonObject = {}): string {
    return line({ type: 'user', message: { role: 'user', content }, ...fields });
  }

  function assistant(block: JsonObject, fields: JsonObject = {}): string {
    const written = Math.ceil(JSON.stringify(block).length / 4);
    const usage = { input_tokens: 6, cache_read_input_tokens: state.tokens, output_tokens: written };
    state.tokens += written;
    const message = {
      id: `msg_${newUuid().slice(-12)}`,
      role: 'assistant',
      model: 'claude-opus-4-6',
      content: [block],
      usage,
    };
    return line({ type: 'assistant', message, ...fields });
  }

  /** Returns the call's id. */
  function call(name: string, input: JsonObject): string {
    const toolUseId = `toolu_${newUuid().slice(-12)}`;
    assistant({ type: 'tool_use', id: toolUseId, name, input });
    return toolUseId;
  }

  function result(toolUseId: string, output: unknown, detail?: unknown, isError = false): string {
    state.tokens += typeof output === 'string' ? Math.ceil(output.length / 4) : 0;
    return user([{ type: 'tool_result', tool_use_id: toolUseId, content: output, is_error: isError }], {
      toolUseResult: detail,
    });
  }

  function tool(name: string, input: JsonObject, output: unknown, detail?: unknown): string {
    return result(call(name, input), output, detail);
  }

  return {
    id,
    lines,
    /** Set `leaf` to rewind. */
    state,
    meta,
    line,
    user,
    assistant,
    call,
    result,
    tool,
    text: (): string => lines.join(''),
    name: (customTitle: string): void => meta({ type: 'custom-title', customTitle }),
    title: (aiTitle: string): void => meta({ type: 'ai-title', aiTitle }),
    prompt: (text: string, fields?: JsonObject): string => user(text, fields),
    reply: (text: string): string => assistant({ type: 'text', text }),
    think: (thinking: string): string => assistant({ type: 'thinking', thinking }, { thinkingDurationMs: 6000 }),

    /** Starts as a fork of `parent`: as `/branch` makes one, or with `linked` off as `--fork-session` does. */
    copyFrom(parent: { id: string; lines: string[]; state: typeof state }, linked = true): void {
      for (const text of parent.lines) {
        const record = asObject(parseJson(text));
        const forkedFrom = linked ? { sessionId: parent.id, messageUuid: record.uuid } : undefined;
        if (record.uuid !== undefined)
          meta({
            ...record,
            forkedFrom,
            requestSessionId: record.type === 'assistant' ? (record.requestSessionId ?? parent.id) : undefined,
          });
      }
      Object.assign(state, {
        leaf: parent.state.leaf,
        tokens: parent.state.tokens,
        time: Math.max(state.time, parent.state.time),
      });
    },

    read(filePath: string, fileContent: string, range?: { offset: number; limit: number }): string {
      const all = fileContent.split('\n');
      const startLine = range?.offset ?? 1;
      const seen = all.slice(startLine - 1, range && startLine - 1 + range.limit);
      const file = { filePath, content: seen.join('\n'), startLine, numLines: seen.length, totalLines: all.length };
      const numbered = seen.map((text, index) => `${startLine + index}\t${text}`).join('\n');
      return tool('Read', { file_path: filePath, ...range }, numbered, { type: 'text', file });
    },

    write(filePath: string, content: string): string {
      const detail = { type: 'create', filePath, content, structuredPatch: [], originalFile: null };
      return tool('Write', { file_path: filePath, content }, `File created successfully at: ${filePath}`, detail);
    },

    /** `before` is the whole file as it was. */
    edit(filePath: string, before: string, oldString: string, newString: string): string {
      const at = before.indexOf(oldString);
      const from = before.lastIndexOf('\n', at - 1) + 1;
      const to = `${before}\n`.indexOf('\n', at + oldString.length);
      const removed = before.slice(from, to).split('\n');
      const added = (before.slice(from, at) + newString + before.slice(at + oldString.length, to)).split('\n');
      const start = before.slice(0, from).split('\n').length;
      const patch = {
        oldStart: start,
        oldLines: removed.length,
        newStart: start,
        newLines: added.length,
        lines: [...removed.map((text) => `-${text}`), ...added.map((text) => `+${text}`)],
      };
      const originalFile = before.length > 10_000 ? null : before;
      const detail = { filePath, oldString, newString, originalFile, structuredPatch: [patch], replaceAll: false };
      const input = { file_path: filePath, old_string: oldString, new_string: newString };
      return tool('Edit', input, `The file ${filePath} has been updated successfully.`, detail);
    },

    bash(command: string, stdout: string, exitCode = 0): string {
      const failure = `Exit code ${exitCode}\n${stdout}`;
      if (exitCode !== 0) return result(call('Bash', { command }), failure, `Error: ${failure}`, true);
      return tool('Bash', { command }, stdout, { stdout, stderr: '', interrupted: false });
    },

    command(name: string, output: string): string {
      user(
        `<command-name>/${name}</command-name>\n<command-message>${name}</command-message>\n<command-args></command-args>`,
      );
      return user(`<local-command-stdout>${output}</local-command-stdout>`);
    },

    compact(summary: string): string {
      const compactMetadata = { trigger: 'manual', preTokens: state.tokens, postTokens: (state.tokens = 3000) };
      line({
        type: 'system',
        subtype: 'compact_boundary',
        parentUuid: null,
        logicalParentUuid: state.leaf,
        compactMetadata,
      });
      state.tokens += 11_000;
      return user(summary, { isCompactSummary: true });
    },
  };
}
