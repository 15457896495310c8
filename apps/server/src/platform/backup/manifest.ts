import { z } from 'zod';
import { isNewerVersion, VERSION } from '../config/version';

/** A backup cannot be made, read or restored, for a reason that its user can act on. */
export class BackupError extends Error {
  override readonly name = 'BackupError';
}

export const NOT_A_BACKUP = 'This is not a Parapet backup';

/** Rises when the archive's layout changes in a way that an older version would misread. */
export const ARCHIVE_FORMAT = 1;

export const MANIFEST_FILE = 'manifest.json';
export const CHECKSUMS_FILE = 'SHA256SUMS';

const manifestSchema = z.object({
  product: z.literal('parapet'),
  format: z.number(),
  /** Of the Parapet that last wrote the data. */
  version: z.string(),
  createdAt: z.iso.datetime(),
  /** Where the records came from. In the archive they are always an SQLite file. */
  database: z.enum(['SQLite', 'PostgreSQL']),
  /** False when the key came from PARAPET_SECRET_KEY. */
  keyIncluded: z.boolean(),
  events: z.number(),
  evidenceFiles: z.number(),
  /** Files that the records name, and that were already gone from the evidence folder. */
  missingEvidence: z.array(z.string()),
});
export type Manifest = z.infer<typeof manifestSchema>;

export function parseManifest(text: string | undefined): Manifest {
  let stated: Partial<Manifest>;
  try {
    stated = manifestSchema
      .pick({ product: true })
      .loose()
      .parse(JSON.parse(text ?? ''));
  } catch {
    throw new BackupError(`${NOT_A_BACKUP}: it has no manifest of one.`);
  }
  if (Number(stated.format) > ARCHIVE_FORMAT) throw fromNewerVersion(String(stated.version));
  const { data } = manifestSchema.safeParse(stated);
  if (!data) throw new BackupError('The backup is damaged: its manifest is incomplete.');
  return data;
}

const fromNewerVersion = (version: string): BackupError =>
  new BackupError(
    `The backup was made by a newer version of Parapet (${version}; this is ${VERSION}). Upgrade first.`,
  );

export function refuseNewer({ version }: Manifest): void {
  if (isNewerVersion(version)) throw fromNewerVersion(version);
}
