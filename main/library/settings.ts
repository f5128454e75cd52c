import type { Library } from './library.ts';

/** These names are part of the archive's format. */
export interface Settings {
  claudePath: string | null;
  /** A known terminal's name, or a program's path. */
  terminal: string | null;
  /** Folders where the user said yes to running Claude Code. */
  trustedFolders: string[];
  offerSummary: boolean;
  /** The user has seen what the library keeps, and where. */
  introduced: boolean;
}

const DEFAULTS: Settings = {
  claudePath: null,
  terminal: null,
  trustedFolders: [],
  offerSummary: true,
  introduced: false,
};

export function readSetting<Name extends keyof Settings>({ archive }: Library, name: Name): Settings[Name] {
  const row = archive.get<{ value: string }>('select value from setting where name = ?', name);
  return row ? JSON.parse(row.value) : DEFAULTS[name];
}

export function writeSetting<Name extends keyof Settings>(
  { archive }: Library,
  name: Name,
  value: Settings[Name],
): void {
  archive.run('insert or replace into setting values (?, ?)', name, JSON.stringify(value));
}
