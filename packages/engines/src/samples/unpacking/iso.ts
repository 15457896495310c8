import { DamagedFile } from '../../text/read-report';
import { Fields } from '../programs/fields';
import { Sealed, type PackedFile } from './packed-file';

const SECTOR = 2048;
const FIRST_DESCRIPTOR = 16;
const MAX_DESCRIPTORS = 32;
const MAX_FOLDERS = 10_000;
const ROOT_RECORD = 156;
const NAME_AT = 33;
const IS_FOLDER = 2;

interface Folder {
  path: string;
  record: number;
}

function descriptorsOf(bytes: Buffer): { at: number; mark: string; kind?: number }[] {
  return Array.from({ length: MAX_DESCRIPTORS }, (_, index) => {
    const at = (FIRST_DESCRIPTOR + index) * SECTOR;
    return { at, mark: bytes.toString('latin1', at + 1, at + 6), kind: bytes[at] };
  });
}

/** The files of an ISO 9660 image, by their long (Joliet) names where it has those. */
export function* isoFiles({ bytes }: { bytes: Buffer }): Generator<PackedFile> {
  const fields = new Fields(bytes);
  const descriptors = descriptorsOf(bytes);
  const volumes = descriptors.filter(({ mark }) => mark === 'CD001');
  const joliet = volumes.find(
    ({ at, kind }) => kind === 2 && bytes.toString('latin1', at + 88, at + 90) === '%/',
  );
  const volume = joliet ?? volumes.find(({ kind }) => kind === 1);
  if (!volume) throw new DamagedFile('The disc image has no volume');
  const decoder = new TextDecoder(joliet ? 'utf-16be' : 'latin1');
  const contentOf = (record: number): { start: number; size: number } => ({
    start: fields.number(record + 2, 4) * SECTOR,
    size: fields.number(record + 10, 4),
  });

  const folders: Folder[] = [{ path: '', record: volume.at + ROOT_RECORD }];
  const visited = new Set<number>();
  for (const { path, record } of folders) {
    if (folders.length > MAX_FOLDERS) throw new DamagedFile('The disc image has too many folders');
    const { start, size } = contentOf(record);
    for (let at = start; at < start + size && !visited.has(at);) {
      visited.add(at);
      const [entry, length] = [at, fields.number(at, 1)];
      // No record crosses the end of a sector, and zeros fill what is left.
      at += length || SECTOR - (at % SECTOR);
      if (length === 0) continue;
      const written = bytes.subarray(entry + NAME_AT).subarray(0, fields.number(entry + 32, 1));
      const name = path + decoder.decode(written).replace(/\.?;\d+$/, '');
      if (fields.number(entry + 25, 1) & IS_FOLDER) {
        const isSelfOrParent = written.length === 1 && (written[0] ?? 0) <= 1;
        if (!isSelfOrParent) folders.push({ path: `${name}/`, record: entry });
        continue;
      }
      const file = contentOf(entry);
      const read = (): Buffer => {
        if (file.size > 0) fields.check(file.start, file.size);
        return bytes.subarray(file.start, file.start + file.size);
      };
      yield { name, size: file.size, read };
    }
  }
  // Windows shows that one in place of this, and they need not agree.
  if (descriptors.some(({ mark }) => mark.startsWith('NSR0')))
    throw new Sealed('The disc image also has a UDF file system, which Parapet cannot read');
}
