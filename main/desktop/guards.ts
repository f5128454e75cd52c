import { session, shell, type WebContents } from 'electron';
import { pageUrl } from './app-protocol.ts';

/** Transcripts hold web pages and tool output, so the page may go nowhere and ask for nothing. */
export function guardPage(page: WebContents): void {
  page.on('will-navigate', (event) => {
    if (event.url !== pageUrl()) event.preventDefault();
  });
  page.setWindowOpenHandler(({ url }) => {
    if (/^https?:\/\//i.test(url)) void shell.openExternal(url);
    return { action: 'deny' };
  });
}

export function guardSession(): void {
  const { defaultSession } = session;
  defaultSession.setPermissionRequestHandler((_page, _permission, answer) => answer(false));
  defaultSession.setPermissionCheckHandler(() => false);
  // The spell checker would download its dictionaries.
  defaultSession.setSpellCheckerLanguages([]);
  defaultSession.setSpellCheckerEnabled(false);
}
