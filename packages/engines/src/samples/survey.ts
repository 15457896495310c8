import { fileBytes, isArchive, reportUnreadable, walkArchive, type FileEntry } from '../archives';
import { peek } from '../text/bytes';
import { decompress } from '../text/gzip';
import { DamagedFile, ReadReport } from '../text/read-report';
import { TYPE_HEAD_BYTES } from './file-type';
import { isScannedAsSample } from './routing';

export interface Survey {
  /** It is, or holds, something to analyse: a program, a document, or what cannot be read. */
  hasSamples: boolean;
  /** The names, as `entriesAt` gives them, that are no logs. Its own, if nothing in it may be one. */
  notLogs: string[];
}

async function headOf(bytes: AsyncIterable<Uint8Array>): Promise<Buffer> {
  const { head, close } = await peek(bytes, TYPE_HEAD_BYTES);
  await close();
  return head;
}

async function isSample({ name, bytes }: FileEntry): Promise<boolean> {
  const head = await headOf(decompress(bytes, () => {}));
  return isScannedAsSample({ name: name.replace(/\.gz$/i, ''), bytes: head });
}

async function surveyArchive(path: string): Promise<Survey> {
  const report = new ReadReport();
  const samples: string[] = [];
  let others = 0;
  for await (const entry of walkArchive(path, report)) {
    try {
      if (await isSample(entry)) samples.push(`${path}/${entry.name}`);
      else others += 1;
    } catch (error) {
      reportUnreadable(report, entry.name, error);
    }
  }
  const hasSamples = samples.length > 0 || report.warnings().length > 0;
  return { hasSamples, notLogs: hasSamples && others === 0 ? [path] : samples };
}

/** Tells the programs and documents in a file or an archive from what may be logs. */
export async function surveyFile(path: string): Promise<Survey> {
  try {
    if (await isArchive(path)) return await surveyArchive(path);
    if (await isSample({ name: path, bytes: fileBytes(path) }))
      return { hasSamples: true, notLogs: [path] };
  } catch (error) {
    // The reader of logs says what is wrong with it.
    if (!(error instanceof DamagedFile)) throw error;
  }
  return { hasSamples: false, notLogs: [] };
}
