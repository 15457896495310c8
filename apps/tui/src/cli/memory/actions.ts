import { createReadStream, statSync } from 'node:fs';
import { basename } from 'node:path';
import {
  ago,
  ApiError,
  attachedSentence,
  cancelDump,
  dumpBadge,
  followDump,
  memoryAnalysesView,
  memoryDumpsView,
  NO_DUMP_FOLDER,
  quantity,
  removeDump,
  text,
} from '@parapet/api-client';
import { api, formatBytes, type MemoryDump } from '@parapet/core';
import { dumpDetails } from '../../details/dump';
import type { Context } from '../context';
import { CommandError, EXIT, type ExitStatus } from '../exit';
import { findFiled } from '../find-filed';
import type { HexInput } from '../hex-options';
import { listing } from '../listing';
import { printWindow } from '../print-window';

interface Chosen {
  dump: string;
}

const find = (context: Context, given: string): Promise<MemoryDump> =>
  findFiled(context, api.memoryDumps.list, 'memory', given);

export const listDumps = listing(memoryDumpsView);
export const listAnalyses = listing(memoryAnalysesView);

async function show({ client, output }: Context, dump: MemoryDump): Promise<void> {
  const { analysisId: id } = dump;
  const analysis = id ? await client.call(api.memoryAnalyses.get, { params: { id } }) : undefined;
  output.details({ ...dump, analysis: analysis ?? null }, dumpDetails(dump, analysis));
}

async function showWhenEnded(context: Context, { id }: MemoryDump): Promise<ExitStatus> {
  const ended = await followDump(context.client, id, (dump) =>
    context.output.progress(`${dump.fileName}: ${dumpBadge(dump).label}`),
  );
  await show(context, ended);
  return ended.status === 'completed' ? EXIT.done : EXIT.failed;
}

export async function showDump(context: Context, { dump }: Chosen): Promise<void> {
  await show(context, await find(context, dump));
}

const isAboutTheFile = (error: unknown): error is ApiError =>
  error instanceof ApiError && [400, 413, 415, 422].includes(error.status);

/** A file that is refused does not keep the others from being attached. */
export async function attachOutput(
  context: Context,
  { dump, files }: Chosen & { files: string[] },
): Promise<void> {
  const { client, output } = context;
  const notFile = files.find((file) => !statSync(file).isFile());
  if (notFile) throw new CommandError(`${notFile} is not a file`);
  const { id } = await find(context, dump);
  const attached = [];
  const refusals = [];
  for (const file of files) {
    try {
      const answer = await client.call(api.memoryDumps.attach, {
        params: { id },
        query: { name: basename(file) },
        file: createReadStream(file),
      });
      output.done(`${file}: ${attachedSentence(answer)}`);
      for (const warning of answer.warnings) output.warn(`${file}: ${warning}`);
      attached.push({ file, ...answer });
    } catch (error) {
      if (!isAboutTheFile(error)) throw error;
      refusals.push(`${file}: ${error.message}`);
    }
  }
  output.result(attached);
  if (refusals.length > 0) throw new CommandError(refusals);
}

export async function printBytes(
  context: Context,
  { dump, ...query }: Chosen & HexInput,
): Promise<void> {
  const { id } = await find(context, dump);
  const bytes = await context.client.call(api.memoryDumps.bytes, { params: { id }, query });
  printWindow(context, bytes);
}

export async function analyzeAgain(context: Context, { dump }: Chosen): Promise<ExitStatus> {
  const { id } = await find(context, dump);
  const started = await context.client.call(api.memoryDumps.repeat, { params: { id } });
  return showWhenEnded(context, started);
}

export async function stopDump(context: Context, { dump }: Chosen): Promise<void> {
  await context.perform(cancelDump, await find(context, dump));
}

export async function deleteDump(context: Context, { dump }: Chosen): Promise<void> {
  await context.perform(removeDump, await find(context, dump));
}

export async function listFolder({ client, output }: Context): Promise<void> {
  const { configured, files } = await client.call(api.memoryDumps.folder);
  if (!configured) throw new CommandError(NO_DUMP_FOLDER, EXIT.failed);
  output.table(
    [
      { title: 'Name', cell: ({ name }) => text(name), priority: 'main' },
      { title: 'Size', cell: ({ sizeBytes }) => quantity(sizeBytes, formatBytes) },
      { title: 'Written', cell: ({ modifiedAt }) => ago(modifiedAt) },
    ],
    files,
  );
  if (files.length === 0) output.note('The folder is empty.');
}

export async function takeDump(context: Context, body: { name: string }): Promise<ExitStatus> {
  return showWhenEnded(context, await context.client.call(api.memoryDumps.take, { body }));
}
