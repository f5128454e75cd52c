import { z } from 'zod';
import { returning } from '../operation.ts';

export interface SettingsView {
  stores: { id: number; path: string; isDefault: boolean; hookInstalled: boolean }[];
  excluded: { store: number; folder: string }[];
  /** The `claude` that would run, and whether the user chose it. */
  claude: { path: string | null; chosen: boolean };
  terminals: string[];
  /** One of `terminals`, or the path of a program that the user chose. */
  terminal: string | null;
  offerSummary: boolean;
  startsAtLogin: boolean;
  /** Where the `reprise` command is put, and whether it is there. Null outside a packaged app. */
  command: { path: string; installed: boolean } | null;
}

export interface Diagnosis {
  subject: string;
  ok: boolean;
  detail: string;
}

const ofStore = z.object({ store: z.int() });

export const settingsOperations = {
  'settings.read': returning<SettingsView>().takes(z.object({})),
  /** Compressed bytes in the archive, by session. */
  'settings.storedBytes': returning<[session: number, bytes: number][]>().takes(z.object({})),
  'settings.addStore': returning<void>().takes(z.object({})),
  /** Its sessions stay in the library. */
  'settings.stopWatching': returning<void>().takes(ofStore),
  'settings.setHook': returning<void>().takes(ofStore.extend({ on: z.boolean() })),
  'settings.include': returning<void>().takes(ofStore.extend({ folder: z.string() })),
  'settings.chooseProgram': returning<void>().takes(z.object({ program: z.enum(['claude', 'terminal']) })),
  'settings.resetClaude': returning<void>().takes(z.object({})),
  'settings.setTerminal': returning<void>().takes(z.object({ name: z.string() })),
  'settings.setStartsAtLogin': returning<void>().takes(z.object({ on: z.boolean() })),
  'settings.setCommandInstalled': returning<void>().takes(z.object({ on: z.boolean() })),
  'settings.dismissIntroduction': returning<void>().takes(z.object({})),
  /** Checks the library, the stores and the CLI. Damage is repaired when the library is next opened. */
  'settings.diagnose': returning<Diagnosis[]>().takes(z.object({})),
  'settings.setOfferSummary': returning<void>().takes(z.object({ on: z.boolean() })),
};
