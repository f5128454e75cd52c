import { asObject } from '../transcript/json.ts';
import { readJsonFile } from './json-file.ts';

/** Whether the user accepted the CLI's own trust dialog for one of these folders. Nothing else in the file is used. */
export function cliTrusts(configFile: string, folders: string[]): boolean {
  const projects = asObject(readJsonFile(configFile).projects);
  // On Windows the CLI writes these keys with forward slashes.
  const spellings = folders.flatMap((folder) => [folder, folder.replaceAll('\\', '/')]);
  return spellings.some((folder) => asObject(projects[folder]).hasTrustDialogAccepted === true);
}
