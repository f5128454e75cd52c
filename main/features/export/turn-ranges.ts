import { RepriseError } from '../../../contract/errors.ts';

/** Reads a choice such as `1-3, 7, 10-`. A range that holds none of a session's `total` turns is refused. */
export function parseTurns(choice: string, total: number, sessionId: string): [from: number, to: number][] {
  const parts = choice.split(',').map((part) => part.trim());
  return parts.filter(Boolean).map((part) => {
    const [from = 0, to = from] = part.split(/[-–]/).map((number) => (number === '' ? Infinity : Number(number)));
    if (to < from) throw new RepriseError('bad-input', `The turns ${part} run backwards.`);
    if (from < 1 || from > total)
      throw new RepriseError('bad-input', `Session ${sessionId} has no turn ${from}: its turns are 1 to ${total}.`);
    return [from, to];
  });
}
