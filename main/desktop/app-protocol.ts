import { readFile } from 'node:fs';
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
const NOT_FOUND = { statusCode: 404, data: Buffer.alloc(0) };

/** Under `npm run dev` the page comes from Vite. */
export function pageUrl(): string {
  return new URL((!app.isPackaged && process.env.ELECTRON_RENDERER_URL) || `${ORIGIN}/index.html`).href;
}

export function registerAppScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: 'app', privileges: { standard: true, secure: true, codeCache: true } },
  ]);
}

/** `protocol.handle` would load all of Node's `fetch` for its `Response`, while the window waits for its page. */
export function serveApp(folder: string): void {
  protocol.registerBufferProtocol('app', ({ url }, respond) => {
    // Built files have plain names, so nothing is decoded and no path can leave the folder.
    const path = /^app:\/\/reprise\/(index\.html|assets\/[\w-][\w.-]*)$/.exec(url)?.[1];
    if (path === undefined) return respond(NOT_FOUND);
    const mimeType = TYPES.get(extname(path)) ?? 'application/octet-stream';
    readFile(join(folder, path), (error, data) =>
      respond(error ? NOT_FOUND : { data, mimeType, headers: { 'content-security-policy': POLICY } }),
    );
  });
}
