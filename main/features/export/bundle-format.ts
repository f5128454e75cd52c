import { z } from 'zod';

export const BUNDLE_VERSION = 1;
export const MANIFEST = 'manifest.json';

const UNSAFE = String.raw`\0-\x1f\\/:*?"<>|`;
const SEGMENT = `[^${UNSAFE}.][^${UNSAFE}]{0,250}`;
export const sessionId = z.string().regex(/^[A-Za-z0-9][\w.-]{0,127}$/, 'is not a session id');

/** A store can hold names that not every system can, and a bundle with one would be refused whole. */
export function portablePath(path: string): string {
  const unsafe = new RegExp(`^\\.|[${UNSAFE}]`, 'g');
  return path
    .split('/')
    .map((segment) => segment.replaceAll(unsafe, '_'))
    .join('/');
}

export const portableId = (id: string): string => id.replaceAll(/^[^A-Za-z0-9]|[^\w.-]/g, '0').slice(0, 128);

/** What travels with a session. Nothing that grants a permission, names a program or trusts a folder is among it. */
export const travellingNotes = z.object({
  pinned: z.boolean().optional(),
  archived: z.object({ value: z.boolean(), at: z.number() }).optional(),
  tags: z.array(z.string().max(60)).optional(),
  pendingName: z.string().max(200).optional(),
  createdAt: z.number().min(0).max(8e15).optional(),
  parentId: z.string().max(128).optional(),
  follows: z.object({ id: sessionId, how: z.enum(['clear', 'fresh']) }).optional(),
});

export const bundleManifest = z.object({
  sessions: z.array(
    z.object({
      id: sessionId,
      /** Where its project was on the machine that wrote the bundle. */
      directory: z.string().nullable(),
      notes: travellingNotes,
      /** Oldest revision first. */
      files: z.array(
        z.object({
          entry: z.string(),
          /** From the root of a store. */
          path: z
            .string()
            .regex(new RegExp(`^${SEGMENT}(/${SEGMENT}){1,12}$`), 'escapes its folder or is not a safe name'),
          modifiedAt: z.number().min(0).max(8e15),
          sha256: z.string(),
        }),
      ),
    }),
  ),
});

export type BundleManifest = z.infer<typeof bundleManifest>;
