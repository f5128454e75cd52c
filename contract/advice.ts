import type { StalenessReport } from './views/staleness.ts';
import { count } from './words.ts';

/** What was found, and what to do about it and why. */
export function adviceSentence({
  files,
  advice,
  staleShare,
  directory,
  directoryMissing,
}: StalenessReport): [finding: string, advice: string] {
  if (directoryMissing)
    return [`The project’s folder is gone${directory === null ? '' : `: ${directory}`}.`, 'No file was checked.'];
  const inContext = files.filter(({ scope, quiet }) => scope === 'context' && quiet === null);
  const stale = inContext.filter(({ warns }) => warns).length;
  if (stale === 0)
    return [inContext.length === 0 ? 'No file is in Claude’s context.' : 'Nothing that Claude saw has changed.', ''];
  const finding = `${stale} of ${count(inContext.length, 'file')} changed since Claude saw ${stale === 1 ? 'it' : 'them'}.`;
  const share = `${Math.max(1, Math.round(100 * staleShare))}% of the file content in context`;
  if (advice === 'start-fresh') return [finding, `That is ${share}, so a fresh start is safer.`];
  return [
    finding,
    advice === 'resume'
      ? 'Claude has been told, and has yet to re-read.'
      : `That is ${staleShare > 0.25 ? 'little to re-read' : `only ${share}`}, so continuing is fine.`,
  ];
}
