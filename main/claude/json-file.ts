import { readFileSync } from 'node:fs';
import { asObject, type JsonObject, parseJson } from '../transcript/json.ts';

/** One of the CLI's small JSON files. It is empty if missing, unreadable or half written. */
export function readJsonFile(path: string): JsonObject {
  try {
    return asObject(parseJson(new TextDecoder().decode(readFileSync(path))));
  } catch {
    return {};
  }
}
