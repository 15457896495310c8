import type { SampleFile } from './analyser';
import { DOCUMENT_ANALYSERS } from './documents';
import { detectType, type FileType } from './file-type';
import { Room, SAMPLE_LIMITS, type SampleLimits } from './limits';
import { checkName } from './names';
import { Notebook } from './notebook';
import { elfAnalyser } from './programs/elf';
import { peAnalyser } from './programs/pe';
import { appendedZipAnalyser } from './unpacking/appended-zip';
import { archiveAnalysers } from './unpacking/archives';

export interface OpeningOptions {
  /** Tried on archives before the customary one. */
  password?: string;
  limits?: Partial<SampleLimits>;
}

export interface OpenedFile extends FileType {
  index: number;
  parent: number | null;
  file: SampleFile;
  notebook: Notebook;
}

/** The sample and all that it holds, each after the steps for its type, and always in one order. */
export function fileTree(sample: SampleFile, options: OpeningOptions): AsyncGenerator<OpenedFile> {
  const limits = { ...SAMPLE_LIMITS, ...options.limits };
  const room = new Room(limits);
  const analysers = [
    peAnalyser,
    elfAnalyser,
    ...DOCUMENT_ANALYSERS,
    ...archiveAnalysers(room, options.password),
    appendedZipAnalyser,
  ];
  const tooDeep = `Files may be nested only ${limits.depth} deep`;
  let count = 0;

  async function* open(
    file: SampleFile,
    parent: number | null,
    depth: number,
  ): AsyncGenerator<OpenedFile> {
    const index = count++;
    const type = detectType(file);
    const notebook = new Notebook(room, depth >= limits.depth ? tooDeep : undefined);
    await notebook.step('File type', (notes) => checkName(file.name, type, notes));
    for (const analyser of analysers.filter(({ types }) => types.includes(type.type)))
      await notebook.step(analyser.step, (notes) => analyser.analyse(file, notes));
    yield { index, parent, ...type, file, notebook };
    for (const child of notebook.children) yield* open(child, index, depth + 1);
  }
  return open(sample, null, 0);
}

/** The file with this `FileReport.index`, unpacked again. The options must be the analysis's own. */
export async function fileOfSample(
  sample: SampleFile,
  index: number,
  options: OpeningOptions = {},
): Promise<SampleFile | undefined> {
  if (index === 0) return sample;
  for await (const opened of fileTree(sample, options))
    if (opened.index === index) return opened.file;
  return undefined;
}
