import { createReadStream, statSync } from 'node:fs';
import { api, formatBytes, pluralise } from '@parapet/core';
import {
  BackupError,
  backUpDataFolder,
  copyBackup,
  restoreBackup,
  StartupError,
  verifyBackup,
  type BackupReport,
} from '@parapet/server';
import { writeWholeFile, type Write } from '@parapet/server/whole-file';
import type { Context } from '../context';
import { destinationOf } from '../destination';
import { CommandError, EXIT, type ExitStatus } from '../exit';

const STANDARD_STREAM = '-';
const READ_BYTES = 256 * 1024;

const toStandardOutput: Write = (chunk) =>
  new Promise((resolve) => process.stdout.write(chunk, resolve)).then((error) => {
    if (error) throw error;
  });

/** On Ctrl-C, `work` gets to remove what it had half written. */
async function carefully<T>(
  work: (signal: AbortSignal) => Promise<T>,
  statusOfBadBackup: ExitStatus = EXIT.usage,
): Promise<T> {
  const interrupt = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM']) process.once(name, () => interrupt.abort());
  try {
    return await work(interrupt.signal);
  } catch (error) {
    if (interrupt.signal.aborted) throw new CommandError('Interrupted', EXIT.interrupted);
    if (error instanceof BackupError) throw new CommandError(error.message, statusOfBadBackup);
    throw error instanceof StartupError ? new CommandError(error.message) : error;
  }
}

function conclude({ output }: Context, done: string, report: BackupReport, more: object): void {
  const { events, evidenceFiles, keyIncluded, warnings } = report;
  const held = [
    'the records',
    pluralise(events, 'event'),
    pluralise(evidenceFiles, 'evidence file'),
  ];
  output.done(`${done}: ${[...held, ...(keyIncluded ? ['the key'] : [])].join(', ')}`);
  for (const warning of warnings) output.warn(warning);
  output.result({ ...more, ...report });
}

export async function backUp(
  context: Context,
  { file, data }: { file: string; data?: string },
): Promise<void> {
  const { output, options } = context;
  if (file === STANDARD_STREAM && (process.stdout.isTTY || options.json)) {
    throw new CommandError(
      'With -, standard output must be a pipe or a file, and --json is not possible',
    );
  }
  const path = file === STANDARD_STREAM ? null : await destinationOf(context, file);
  let size = 0;
  const report = await carefully((signal) => {
    function fill(write: Write): Promise<BackupReport> {
      const counted: Write = (chunk) => {
        output.progress(`Backing up… ${formatBytes((size += chunk.length))}   `);
        return write(chunk);
      };
      output.progress('Backing up…');
      return data === undefined
        ? copyBackup(context.client.download(api.backups.take, { signal }), counted)
        : backUpDataFolder({ data }, counted, signal);
    }
    return path ? writeWholeFile(path, fill) : fill(toStandardOutput);
  });
  const done = `Backed up ${formatBytes(size)}${path ? ` to ${file}` : ''}`;
  if (path) conclude(context, done, report, { file, size });
  else for (const warning of report.warnings) output.warn(warning);
}

async function* bytesOf(
  { output }: Context,
  file: string,
  signal: AbortSignal,
): AsyncGenerator<Uint8Array> {
  const source =
    file === STANDARD_STREAM
      ? process.stdin
      : createReadStream(file, { highWaterMark: READ_BYTES });
  signal.addEventListener('abort', () => source.destroy());
  let size = 0;
  for await (const chunk of source as AsyncIterable<Buffer>) {
    output.progress(`Verifying… ${formatBytes((size += chunk.length))}   `);
    yield chunk;
  }
}

export async function restore(
  context: Context,
  input: { file: string; data?: string; verify?: boolean },
): Promise<void> {
  const { file, data = process.env.PARAPET_DATA, verify } = input;
  if (file !== STANDARD_STREAM && statSync(file).isDirectory()) {
    throw new CommandError(`${file} is a folder. Name a backup file.`);
  }
  if (verify) {
    const report = await carefully(
      (signal) => verifyBackup(bytesOf(context, file, signal)),
      EXIT.failed,
    );
    conclude(context, `The backup of ${report.createdAt} is sound`, report, { file });
    return;
  }
  if (!data) throw new CommandError('Name the data folder with --data, or add --verify.');
  const confirm = (question: string): Promise<void> => {
    context.output.report([]);
    return context.confirm(question);
  };
  const report = await carefully((signal) =>
    restoreBackup(bytesOf(context, file, signal), { data }, { confirm, signal }),
  );
  conclude(context, `Restored the backup of ${report.createdAt} to ${data}`, report, {
    file,
    data,
  });
}
