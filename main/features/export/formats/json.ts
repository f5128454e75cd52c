import type { Format } from './format.ts';

export const JSON_FORMAT: Format = {
  start: (heading) => `${JSON.stringify({ format: 'reprise-export', version: 1, ...heading }).slice(0, -1)},"blocks":[`,
  // A row's key means something only in the library that made it.
  block: (block, index) =>
    `${index === 0 ? '' : ','}\n${JSON.stringify(block, function (this: object, name, value) {
      return name === 'key' && 'inContext' in this ? undefined : value;
    })}`,
  end: '\n]}\n',
};
