import { z } from 'zod';
import { returning } from '../operation.ts';
import type { LibraryOverview, LibraryTotals } from '../views/import.ts';

export const importOperations = {
  'import.overview': returning<LibraryOverview>().takes(z.object({})),
  /** Resolves once everything now in the stores is kept. */
  'import.catchUp': returning<void>().takes(z.object({})),
  'import.showSample': returning<void>().takes(z.object({ on: z.boolean() })),
  /** Imports a bundle or a transcript that the user picks. Returns the keys of its sessions. */
  'import.chooseFile': returning<number[]>().takes(z.object({})),
  'import.totals': returning<LibraryTotals>().takes(z.object({ withUsage: z.boolean().default(true) })),
};
