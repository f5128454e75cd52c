import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { app, protocol } from 'electron';

const ORIGIN = 'app://reprise';
const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "worker-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');
const TYPES = new Map([
  ['.html', 'text/html'],
  ['.js', 'text/javascript'],
  ['.css', 'text/css'],
]);

/** Under `npm run dev` the page comes from Vite. */
export function pageUrl(): string {
  return new URL((!app.isPackaged && process.env.ELECTRON_RENDERER_URL) || `${ORIGIN}/index.html`).href;
}

export function registerAppScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: 'app', privileges: { standard: true, secure: true, codeCache: true } },
  ]);
}

export function serveApp(folder: string): void {
  protocol.handle('app', async ({ url }) => {
    // Built files have plain names, so nothing is decoded and no path can leave the folder.
    const path = /^app:\/\/reprise\/(index\.html|assets\/[\w-][\w.-]*)$/.exec(url)?.[1];
    const body = path === undefined ? null : await readFile(join(folder, path)).catch(() => null);
    if (body === null) return new Response(null, { status: 404 });
    const type = TYPES.get(extname(url)) ?? 'application/octet-stream';
    return new Response(body, { headers: { 'content-type': type, 'content-security-policy': POLICY } });
  });
}
