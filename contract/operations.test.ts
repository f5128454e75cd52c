import { expect, test } from 'vitest';
import { z } from 'zod';
import { operations } from './operations.ts';

function fieldsOf(schema) {
  return Object.entries(schema.properties ?? {}).flatMap(([name, field]) => [name, ...fieldsOf(field)]);
}

test('the page can name no command to run and no path to write', () => {
  const naming = Object.entries(operations).flatMap(([name, { input }]) => {
    const fields = fieldsOf(z.toJSONSchema(input, { io: 'input' }));
    return fields
      .filter((field) => /path|dir|folder|command|argv|url|out$/i.test(field))
      .map((field) => `${name} ${field}`);
  });
  // Each of these only picks from a list that the engine holds.
  expect(new Set(naming)).toEqual(new Set(['forks.fileDiff path', 'settings.include folder', 'staleness.diff path']));
});
