import { setTimeout as pause } from 'node:timers/promises';
import {
  analysisHasEnded,
  DETONATION_WARNING,
  malwareAnalysesView,
  removeAnalysis,
  sampleBadge,
  stringsTable,
  type Cell,
} from '@parapet/api-client';
import { api, ARCHIVE_PASSWORD, SECOND, type MalwareAnalysis } from '@parapet/core';
import { heldFileDetails, sampleDetails } from '../../details/sample';
import type { Context } from '../context';
import { saveDownload } from '../download';
import { CommandError, EXIT, type ExitStatus } from '../exit';
import { findFiled } from '../find-filed';
import { givenKey } from '../given-key';
import type { HexInput } from '../hex-options';
import { findNamed, listing, noteShortfall } from '../listing';
import { printWindow } from '../print-window';

const FIRST_POLL_MS = 50;
const SLOWEST_POLL_MS = 2 * SECOND;

interface Chosen {
  analysis: string;
}
type ChosenFile = Chosen & { file?: number };

const find = (context: Context, given: string): Promise<MalwareAnalysis> =>
  findFiled(context, api.malwareAnalyses.list, 'sample', given);

export const listAnalyses = listing(malwareAnalysesView);

export async function showAnalysis(context: Context, input: ChosenFile): Promise<void> {
  const { client, output } = context;
  const { id } = await find(context, input.analysis);
  const analysis = await client.call(api.malwareAnalyses.get, { params: { id } });
  if (input.file === undefined) return output.details(analysis, sampleDetails(analysis));
  const file = analysis.files.find(({ index }) => index === input.file);
  if (!file) throw new CommandError(`--file: ${analysis.fileName} holds no file ${input.file}`);
  output.details(file, heldFileDetails(analysis, file));
}

async function fileParams(
  context: Context,
  { analysis, file = 0 }: ChosenFile,
): Promise<{ id: string; index: string }> {
  return { id: (await find(context, analysis)).id, index: String(file) };
}

export async function listStrings(
  context: Context,
  { contains, limit, ...chosen }: ChosenFile & { contains?: string; limit?: number },
): Promise<void> {
  const { total, strings } = await context.client.call(api.malwareAnalyses.strings, {
    params: await fileParams(context, chosen),
    query: { contains, limit },
  });
  const { columns, rows } = stringsTable(strings);
  const drawn = columns.map((title, at) => ({
    title,
    cell: (row: Cell[]) => row[at] as Cell,
    priority: at === columns.length - 1 ? ('main' as const) : undefined,
  }));
  context.output.table(drawn, rows, strings);
  if (total === 0) context.output.note(contains ? 'Nothing matches.' : 'It holds no strings.');
  noteShortfall(context, strings.length, total);
}

export async function printBytes(
  context: Context,
  { offset, length, ...chosen }: ChosenFile & HexInput,
): Promise<void> {
  const bytes = await context.client.call(api.malwareAnalyses.bytes, {
    params: await fileParams(context, chosen),
    query: { offset, length },
  });
  printWindow(context, bytes);
}

async function showWhenEnded({ client, output }: Context, id: string): Promise<ExitStatus> {
  for (let wait = FIRST_POLL_MS; ; wait = Math.min(wait * 2, SLOWEST_POLL_MS)) {
    const analysis = await client.call(api.malwareAnalyses.get, { params: { id } });
    if (analysisHasEnded(analysis)) {
      output.details(analysis, sampleDetails(analysis));
      return analysis.status === 'failed' ? EXIT.failed : EXIT.done;
    }
    output.progress(`${analysis.fileName}: ${sampleBadge(analysis).label}`);
    await pause(wait);
  }
}

export async function analyzeAgain(
  context: Context,
  input: Chosen & { password?: string },
): Promise<ExitStatus> {
  const { id } = await find(context, input.analysis);
  const typed = await givenKey(input.password, 'Password');
  const body = { password: typed?.replace(/\r?\n$/, '') };
  const started = await context.client.call(api.malwareAnalyses.repeat, { params: { id }, body });
  return showWhenEnded(context, started.id);
}

export async function detonate(
  context: Context,
  input: Chosen & { environment: string; wait: boolean },
): Promise<ExitStatus> {
  const { id, fileName } = await find(context, input.analysis);
  const machine = await findNamed(
    context,
    api.sandboxEnvironments.list,
    'sandbox',
    input.environment,
  );
  await context.confirm(`${DETONATION_WARNING} Send ${fileName} to ${machine.name}?`);
  const body = { environmentId: machine.id };
  const started = await context.client.call(api.malwareAnalyses.detonate, { params: { id }, body });
  if (input.wait) return showWhenEnded(context, started.id);
  context.output.row(malwareAnalysesView, started);
  return EXIT.done;
}

export async function saveSample(
  context: Context,
  { analysis, file }: Chosen & { file: string },
): Promise<void> {
  const { id } = await find(context, analysis);
  const chunks = context.client.download(api.malwareAnalyses.download, { params: { id } });
  await saveDownload(context, chunks, { file, kind: 'zip' });
  context.output.note(`Its password is "${ARCHIVE_PASSWORD}".`);
}

export async function deleteAnalysis(context: Context, { analysis }: Chosen): Promise<void> {
  await context.perform(removeAnalysis, await find(context, analysis));
}
