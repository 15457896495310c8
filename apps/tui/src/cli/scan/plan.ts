import { typeOfFile, type FoundFile } from '@parapet/engines';
import type { FileToScan } from './file-scan';
import type { LogScan } from './log-scan';
import type { ScannedFile } from './logs';
import { shownName, type Target } from './targets';

/** Such files as a journal or a database are not worth the built-in rules' time. */
const MAX_STRAY_BYTES = 16_000_000;
/** What a sweep of the bytes cannot see into. */
const PACKED_TYPE = /^(?:zip|gzip|tar|iso|7z|rar|container|ooxml|ole|rtf|pdf|eml|msg)$/;

export interface Wanted {
  /** Undefined when there is nothing to look for in logs. */
  logs?: LogScan;
  /** The built-in checks or indicators, which need each file taken apart. */
  analysis: boolean;
  /** The user gave YARA rules, which are for every file. */
  sweep: boolean;
}

export interface PlannedFile extends FileToScan {
  target: Target;
  /** It is no log and no known kind of sample, so only a finding makes it count as scanned. */
  isStray: boolean;
}

const holdsFiles = ({ path }: FoundFile): boolean => PACKED_TYPE.test(typeOfFile(path));

/** Reads a target's logs, and lists the files that are left for YARA and the analysers. */
export async function readAndPlan(
  target: Target,
  { logs, analysis, sweep }: Wanted,
): Promise<{ read: ScannedFile[]; planned: PlannedFile[] }> {
  const [samples, notLogs] = [new Set<string>(), new Set<string>()];
  for (const { path } of analysis || sweep ? target.files : []) {
    const survey = await logs?.survey(path);
    if (!survey) break;
    if (survey.hasSamples) samples.add(path);
    for (const name of survey.notLogs) notLogs.add(name);
  }
  const read = (await logs?.read(target, notLogs)) ?? [];
  const logNames = read.filter(({ records }) => records > 0).map(({ file }) => file);
  const withLogs = new Set(logNames.flatMap(selfAndParents));

  const planned: PlannedFile[] = [];
  for (const file of target.files) {
    const { path, size } = file;
    const shown = shownName(target, path);
    const isSample = samples.has(path);
    const isOther = !isSample && !withLogs.has(shown) && size > 0 && size <= MAX_STRAY_BYTES;
    const isAnalysed = (analysis && (isSample || isOther)) || (sweep && holdsFiles(file));
    if (isAnalysed || sweep)
      planned.push({ path, shown, size, isAnalysed, target, isStray: !isSample && !sweep });
  }
  return { read, planned };
}

/** A log in an archive is named by the archive's path and its own. */
function selfAndParents(name: string): string[] {
  return name.split('/').map((_, index, parts) => parts.slice(0, index + 1).join('/'));
}
