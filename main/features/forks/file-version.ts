/** A file at one moment. */
export interface FileVersion {
  /** Null if it is unknown, binary or not UTF-8. An absent file is empty. */
  text: string | null;
  isAbsent?: true;
  /** Its mode and hash, where git has it. */
  gitId?: string;
}

export const ABSENT: FileVersion = { text: '', isAbsent: true };
export const UNKNOWN: FileVersion = { text: null };

export function isSameVersion(a: FileVersion, b: FileVersion): boolean {
  if (a.gitId && b.gitId) return a.gitId === b.gitId;
  return a.text !== null && a.text === b.text && a.isAbsent === b.isAbsent;
}
