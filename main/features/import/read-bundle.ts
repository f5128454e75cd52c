import { createHash } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { promisify } from 'node:util';
import yauzl from 'yauzl';
import { placeOf } from '../../claude/store-layout.ts';
import { asObject, parseJson } from '../../transcript/json.ts';
import { BUNDLE_VERSION, bundleManifest, MANIFEST } from '../export/bundle-format.ts';
import { type Arrival, MAX_IMPORT_BYTES } from './adopt.ts';

const MAX_ENTRIES = 1_000_000;
const MAX_MANIFEST_BYTES = 300_000_000;

/** Checks a bundle and unpacks it into `staging`, under names of our own. Throws the cause of any fault. */
export async function readBundle(path: string, staging: string): Promise<Arrival[]> {
  // yauzl refuses names that are absolute or climb out, and entries that are not the size that they claim.
  const zip = await promisify<string, yauzl.Options, yauzl.ZipFile>(yauzl.open)(path, {
    autoClose: false,
    strictFileNames: true,
    lazyEntries: true,
  });
  try {
    if (zip.entryCount > MAX_ENTRIES) throw new Error('it has over a million entries.');
    const entries = await listEntries(zip);
    const open = (name: string): Promise<Readable> => {
      const entry = entries.get(name);
      return entry
        ? promisify<yauzl.Entry, Readable>(zip.openReadStream.bind(zip))(entry)
        : Promise.reject(new Error(`it lacks ${name}.`));
    };
    const sizeOf = (name: string): number => entries.get(name)?.uncompressedSize ?? 0;
    if (sizeOf(MANIFEST) > MAX_MANIFEST_BYTES) throw new Error('its manifest is over 300 MB.');
    const { sessions } = checkManifest(parseJson((await text(await open(MANIFEST))).trim()));
    const total = sessions.flatMap(({ files }) => files).reduce((sum, { entry }) => sum + sizeOf(entry), 0);
    if (total > MAX_IMPORT_BYTES) throw new Error('it unpacks to over 50 GB.');

    const arrivals: Arrival[] = [];
    let unpacked = 0;
    for (const { files: listed, ...session } of sessions) {
      const files: Arrival['files'] = [];
      for (const { entry, sha256, ...file } of listed) {
        const source = join(staging, String(unpacked++));
        const digest = createHash('sha256');
        await pipeline(
          (await open(entry)).on('data', (bytes: Buffer) => digest.update(bytes)),
          createWriteStream(source, { mode: 0o600 }),
        );
        if (digest.digest('hex') !== sha256) throw new Error(`${entry} is damaged: it fails its checksum.`);
        files.push({ ...file, source });
      }
      arrivals.push({ ...session, files });
    }
    return arrivals;
  } finally {
    zip.close();
  }
}

function listEntries(zip: yauzl.ZipFile): Promise<Map<string, yauzl.Entry>> {
  const entries = new Map<string, yauzl.Entry>();
  return new Promise((resolve, reject) => {
    zip.on('error', reject).on('end', () => resolve(entries));
    zip.on('entry', (entry: yauzl.Entry) => {
      entries.set(entry.fileName, entry);
      zip.readEntry();
    });
    zip.readEntry();
  });
}

function checkManifest(json: unknown) {
  const { format, version } = asObject(json);
  if (format !== 'reprise-bundle') throw new Error('it is not a Reprise bundle.');
  if (version !== BUNDLE_VERSION)
    throw new Error(
      `it has format ${JSON.stringify(version)}, and this Reprise reads format ${BUNDLE_VERSION}. Update Reprise.`,
    );
  const { data, error } = bundleManifest.safeParse(json);
  if (error) throw new Error(`in its manifest, ${error.issues[0]?.path.join('.')} ${error.issues[0]?.message}.`);
  for (const { id, files } of data.sessions) {
    const stray = files.find(({ path }) => placeOf(path)?.role !== 'plan' && placeOf(path)?.sessionId !== id);
    if (stray) throw new Error(`${stray.path} is not a file of the session ${id}.`);
    if (placeOf(files.at(-1)?.path ?? '')?.role !== 'transcript')
      throw new Error(`the session ${id} has no transcript.`);
  }
  return data;
}
