import type { Analyser } from '../analyser';

const END_RECORD = 'PK\x05\x06';
const END_RECORD_BYTES = 22;
const MAX_COMMENT_BYTES = 65_535;

/** Where the first entry lies of a zip that the file ends with. */
function startOfZip(bytes: Buffer): number | undefined {
  const from = Math.max(0, bytes.length - END_RECORD_BYTES - MAX_COMMENT_BYTES);
  const end = from + bytes.subarray(from).lastIndexOf(END_RECORD, -1, 'latin1');
  if (end < from || end + END_RECORD_BYTES > bytes.length) return undefined;
  const directory = end - bytes.readUInt32LE(end + 12);
  if (directory < 0 || bytes.toString('latin1', directory, directory + 4) !== 'PK\x01\x02')
    return undefined;
  // Its offsets count either from its own start, or from the file's.
  const shift = directory - bytes.readUInt32LE(end + 16);
  return shift > 0 ? shift : bytes.indexOf('PK\x03\x04', 0, 'latin1');
}

/** Zip programs find an archive by its end, so one can hide behind a picture or a program. */
export const appendedZipAnalyser: Analyser = {
  step: 'Appended archives',
  types: ['data', 'image', 'pdf', 'rtf', 'lnk', 'elf', 'macho', 'script', 'text', 'html'],
  analyse({ bytes }, notes) {
    const start = startOfZip(bytes);
    if (start !== undefined && start > 0)
      notes.child({ name: 'appended.zip', bytes: bytes.subarray(start) });
  },
};
