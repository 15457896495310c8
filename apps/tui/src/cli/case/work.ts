import { createHash } from 'node:crypto';
import { buffer, text as readText } from 'node:stream/consumers';
import { badge, code, CUSTODY_BADGES, quantity, text, type Column } from '@parapet/api-client';
import { api, formatBytes, type CaseFile, type SentBody } from '@parapet/core';
import { writeWholeFile } from '@parapet/server/whole-file';
import { taskLine } from '../../details/case';
import type { Context } from '../context';
import { destinationOf } from '../destination';
import { CommandError, EXIT, type ExitStatus } from '../exit';
import { sourcesAt } from '../import/sources';
import type { Chosen } from './actions';

type ChosenTask = Chosen & { task: string };
type ChosenFile = Chosen & { attachment: string };

const FILE_COLUMNS: Column<CaseFile>[] = [
  { title: 'File', cell: ({ name }) => text(name), priority: 'main' },
  { title: 'Size', cell: ({ size }) => quantity(size, formatBytes) },
  { title: 'State', cell: ({ custody }) => badge(CUSTODY_BADGES[custody.at(-1)?.step ?? 'added']) },
  { title: 'SHA-256', cell: ({ sha256 }) => code(sha256), narrowest: 16 },
];

export async function addNote(
  { client, output }: Context,
  input: Chosen & { text: string; at?: string },
): Promise<void> {
  const body = {
    text: input.text === '-' ? await readText(process.stdin) : input.text,
    at: input.at,
  };
  output.result(await client.call(api.cases.addNote, { params: { id: input.case }, body }));
  output.done('Added the note');
}

export async function pin(
  { client, output }: Context,
  input: Chosen & { event: string; text?: string },
): Promise<void> {
  const body = { eventId: input.event, text: input.text };
  output.result(await client.call(api.cases.pin, { params: { id: input.case }, body }));
  output.done('Pinned the event');
}

export async function unpin(context: Context, input: Chosen & { event: string }): Promise<void> {
  const { client, output } = context;
  const timeline = await client.call(api.cases.timeline, { params: { id: input.case } });
  const entry = timeline.find(
    ({ kind, event }) => kind === 'pin' && event?.['event.id'] === input.event,
  );
  if (!entry) throw new CommandError(`The event ${input.event} is not pinned to that case`);
  await context.confirm('Unpin it? If it has left the event store, this is its last copy.');
  await client.call(api.cases.unpin, { params: { id: input.case, pin: entry.id } });
  output.result(entry);
}

export async function addTask(
  { client, output }: Context,
  { case: id, ...body }: Chosen & { title: string; owner?: string },
): Promise<void> {
  const task = await client.call(api.cases.addTask, { params: { id }, body });
  output.result(task, taskLine(task));
}

async function taskParams(
  { client }: Context,
  input: ChosenTask,
): Promise<{ id: string; task: string }> {
  const { id, tasks } = await client.call(api.cases.get, { params: { id: input.case } });
  const task = tasks.find((each, index) => [each.id, String(index + 1)].includes(input.task));
  if (!task) throw new CommandError(`There is no task ${input.task} in \`parapet case show\``);
  return { id, task: task.id };
}

async function changeTask(
  context: Context,
  input: ChosenTask,
  body: SentBody<typeof api.cases.updateTask>,
): Promise<void> {
  const params = await taskParams(context, input);
  const task = await context.client.call(api.cases.updateTask, { params, body });
  context.output.result(task, taskLine(task));
}

export const finishTask = (context: Context, input: ChosenTask & { undo?: true }): Promise<void> =>
  changeTask(context, input, { done: !input.undo });

export const assignTask = (
  context: Context,
  input: ChosenTask & { owner: string },
): Promise<void> => changeTask(context, input, { owner: input.owner || null });

export async function removeTask(context: Context, input: ChosenTask): Promise<void> {
  const params = await taskParams(context, input);
  await context.client.call(api.cases.removeTask, { params });
  context.output.result({ id: params.task });
  context.output.done('Removed the task');
}

export async function attach(
  { client, output }: Context,
  input: Chosen & { path: string[] },
): Promise<void> {
  const { id, maxFileBytes } = await client.call(api.cases.get, { params: { id: input.case } });
  const sources = (await Promise.all(input.path.map((path) => sourcesAt(path)))).flat();
  const tooLarge = sources.find(({ size = 0 }) => size > maxFileBytes);
  if (tooLarge)
    throw new CommandError(`${tooLarge.path} is over the limit of ${formatBytes(maxFileBytes)}`);
  const files: CaseFile[] = [];
  for (const source of sources) {
    const { name } = source;
    const onSent = (sent: number): void => output.progress(`Sending ${name}: ${formatBytes(sent)}`);
    const upload = { params: { id }, query: { name }, file: source.bytes(), onSent };
    files.push(await client.call(api.cases.attach, upload).finally(() => source.close?.()));
  }
  output.table(FILE_COLUMNS, files);
}

/** Those that are still kept, or the one that has this name or id. */
async function keptFiles(
  { client }: Context,
  input: Chosen & Partial<ChosenFile>,
): Promise<CaseFile[]> {
  const { files } = await client.call(api.cases.get, { params: { id: input.case } });
  const kept = files.filter(({ removedAt }) => !removedAt);
  const { attachment } = input;
  if (attachment === undefined) return kept;
  const named = kept.filter(({ id, name }) => id === attachment || name === attachment);
  if (named.length === 1) return named;
  const ids = named.map(({ id }) => id).join(', ');
  throw new CommandError(
    ids ? `Several have that name. Give one of ${ids}` : `The case has no attachment ${attachment}`,
  );
}

export async function download(
  context: Context,
  input: ChosenFile & { file: string },
): Promise<void> {
  const path = await destinationOf(context, input.file);
  for (const file of await keptFiles(context, input)) {
    const params = { id: input.case, file: file.id };
    await writeWholeFile(path, async (write) => {
      const hash = createHash('sha256');
      for await (const chunk of context.client.download(api.cases.download, { params })) {
        hash.update(chunk);
        await write(chunk);
      }
      if (hash.digest('hex') !== file.sha256)
        throw new CommandError('What arrived is not what was attached', EXIT.failed);
    });
    context.output.result(file);
    context.output.done(`Saved ${input.file}. Its SHA-256 is as recorded`);
  }
}

export async function verify(
  context: Context,
  input: Chosen & Partial<ChosenFile>,
): Promise<ExitStatus> {
  const { client, output } = context;
  const files: CaseFile[] = [];
  for (const { id: file } of await keptFiles(context, input))
    files.push(await client.call(api.cases.verifyFile, { params: { id: input.case, file } }));
  output.table(FILE_COLUMNS, files);
  if (files.length === 0) output.note('The case has no attachments.');
  for (const { name, problem } of files) if (problem) output.warn(`${name}: ${problem}`);
  return files.some(({ problem }) => problem) ? EXIT.failed : EXIT.done;
}

export async function detach(context: Context, input: ChosenFile): Promise<void> {
  for (const file of await keptFiles(context, input)) {
    await context.confirm(`Delete ${file.name} for good? Its hashes and custody record stay.`);
    await context.client.call(api.cases.removeFile, { params: { id: input.case, file: file.id } });
    context.output.result(file);
    context.output.done(`Removed ${file.name}`);
  }
}

export async function report(
  context: Context,
  { case: id, file = '-' }: Chosen & { file?: string },
): Promise<void> {
  const { client, output, options } = context;
  const path = file === '-' ? null : await destinationOf(context, file);
  const bytes = await buffer(client.download(api.cases.report, { params: { id } }));
  if (path) {
    await writeWholeFile(path, (write) => write(bytes));
    output.result({ file });
    output.done(`Wrote ${file}`);
  } else if (options.json) output.result({ markdown: bytes.toString() });
  else output.body(bytes.toString(), false);
}
