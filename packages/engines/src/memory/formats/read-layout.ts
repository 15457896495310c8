import { formatBytes, type AnalysisStep, type DumpFormat } from '@parapet/core';
import { DamagedFile } from '../../text/read-report';
import type { DumpFile } from '../dump-file';
import { readCrashDump } from './crash-dump';
import { dumpFormatOf, packingOf } from './dump-format';
import { readElfCore } from './elf-core';
import { ELF_HEADER_BYTES } from './elf-fields';
import type { Layout } from './layout';
import { readLime } from './lime';
import { readMinidump } from './minidump';

const READERS = {
  lime: readLime,
  'elf-core': readElfCore,
  'crash-dump': readCrashDump,
  minidump: readMinidump,
};

type Outcome = Omit<AnalysisStep, 'name'>;

const FINISHED: Outcome = { outcome: 'finished', detail: null };

function outcomeOfRaw(head: Buffer): Outcome {
  const packing = packingOf(head);
  if (!packing) return FINISHED;
  const detail = `The file is ${packing}, so its memory was not searched. Unpack it first`;
  return { outcome: 'blocked', detail };
}

function outcomeOfFailure(error: unknown): Outcome {
  if (error instanceof DamagedFile) return { outcome: 'failed', detail: error.message };
  // As Buffer refuses a field past the end of a structure.
  if (!(error instanceof RangeError)) throw error;
  return { outcome: 'failed', detail: 'One of its headers is shorter than its format says' };
}

function outcomeOfLength({ size }: DumpFile, { expectedBytes }: Layout): Outcome {
  if (expectedBytes <= size) return FINISHED;
  const detail = `The dump is cut short: it lacks ${formatBytes(expectedBytes - size)} of what its headers promise`;
  return { outcome: 'partial', detail };
}

/** Damaged headers fail this step alone: the bytes can be searched all the same. */
export async function readLayout(
  file: DumpFile,
): Promise<{ format: DumpFormat; layout: Layout; step: AnalysisStep }> {
  const head = await file.upTo(0, ELF_HEADER_BYTES);
  const format = dumpFormatOf(head);
  const layout: Layout = {
    operatingSystem: null,
    architecture: null,
    profile: null,
    facts: [],
    process: null,
    modules: [],
    regions: [],
    expectedBytes: 0,
  };
  const outcome = format
    ? await READERS[format](file, layout).then(
        () => outcomeOfLength(file, layout),
        outcomeOfFailure,
      )
    : outcomeOfRaw(head);
  return { format: format ?? 'raw', layout, step: { name: 'Format', ...outcome } };
}
