import { ARCHIVE_PASSWORD, messageOf, type Detail } from '@parapet/core';
import { tarEntries } from '../../archives/tar';
import { unpackWhole } from '../../text/whole-text';
import type { Analyser, Notes, SampleFile } from '../analyser';
import { detectType } from '../file-type';
import type { Room } from '../limits';
import { checkEnding } from '../names';
import { isoFiles } from './iso';
import { gathered, Sealed, TooLarge, type ArchiveReader, type PackedFile } from './packed-file';
import { zipFiles } from './zip';

const STEP = 'Unpacking';
const LEAVES_FOLDER = /^[\\/]|^[a-z]:|(?:^|[\\/])\.\.[\\/]/i;

type Rows = NonNullable<Detail['table']>['rows'];

function* gzipFiles({ name, bytes }: SampleFile): Generator<PackedFile> {
  yield {
    name: name.replace(/\.tgz$/i, '.tar').replace(/\.gz$/i, ''),
    read: (maxBytes) => gathered(unpackWhole([bytes]), maxBytes),
  };
}

async function* tarFiles(archive: SampleFile): AsyncGenerator<PackedFile> {
  for await (const { name, size, bytes } of tarEntries([archive.bytes]))
    yield { name, size, read: (maxBytes) => gathered(bytes, maxBytes) };
}

const READERS: Record<string, ArchiveReader> = {
  zip: zipFiles,
  gzip: gzipFiles,
  tar: tarFiles,
  iso: isoFiles,
};

/** Says whether it was unpacked. One that cannot be stops no other. */
async function unpack(file: PackedFile, room: Room, notes: Notes): Promise<boolean> {
  const { name, size = 0 } = file;
  try {
    if (size > room.bytesLeft) throw new TooLarge();
    const bytes = await file.read(room.bytesLeft);
    notes.child({ name, bytes });
    return true;
  } catch (error) {
    if (error instanceof TooLarge) notes.stoppedShort('partial', room.tooLarge);
    else
      notes.stoppedShort(
        error instanceof Sealed ? 'blocked' : 'failed',
        `${name}: ${messageOf(error)}`,
      );
    // Its name is all that there is to go by.
    checkEnding(name, notes);
    return false;
  }
}

async function unpackAll(
  files: ReturnType<ArchiveReader>,
  room: Room,
  notes: Notes,
): Promise<void> {
  const rows: Rows = [];
  try {
    for await (const file of files) {
      const refusal = room.refusal(0);
      if (refusal) return notes.stoppedShort('partial', refusal);
      const { name, size = null, encrypted = false } = file;
      if (LEAVES_FOLDER.test(name)) {
        const message = `${name} would be unpacked outside the chosen folder`;
        notes.reason({
          id: 'archive.escapes',
          severity: name.includes('..') ? 'medium' : 'low',
          message,
        });
      }
      const isUnpacked = await unpack(file, room, notes);
      // It counts all the same, or a million locked entries would each be tried.
      if (!isUnpacked) room.take(0);
      rows.push([name, size, encrypted, isUnpacked]);
    }
  } catch (error) {
    if (!(error instanceof Sealed)) throw error;
    notes.stoppedShort('blocked', error.message);
  } finally {
    const table = { columns: ['Name', 'Size', 'Encrypted', 'Unpacked'], rows };
    notes.detail({ id: 'archive.entries', title: 'Entries', table });
  }
}

const unopened: Analyser = {
  step: STEP,
  types: ['7z', 'rar', 'container'],
  analyse(file, notes) {
    const { typeName } = detectType(file);
    notes.stoppedShort('blocked', `Parapet cannot open this kind of file (${typeName})`);
  },
};

export function archiveAnalysers(room: Room, password?: string): Analyser[] {
  const passwords = [...new Set([password || ARCHIVE_PASSWORD, ARCHIVE_PASSWORD])];
  const opening = Object.entries(READERS).map(([type, reader]): Analyser => ({
    step: STEP,
    types: [type],
    analyse: (file, notes) => unpackAll(reader(file, passwords), room, notes),
  }));
  return [...opening, unopened];
}
