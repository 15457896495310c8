import { writeWholeFile } from '@parapet/server/whole-file';
import type { Context } from './context';
import { destinationOf, toStandardOutput } from './destination';
import { CommandError } from './exit';

/** Saves what is not text, whole or not at all. `-` is standard output. */
export async function saveDownload(
  context: Context,
  chunks: AsyncIterable<Uint8Array>,
  { file, kind }: { file: string; kind: string },
): Promise<void> {
  if (file === '-') {
    if (process.stdout.isTTY)
      throw new CommandError(`A ${kind} is not text. Name a file, or pipe it.`);
    for await (const chunk of chunks) await toStandardOutput(chunk);
    return;
  }
  const path = await destinationOf(context, file);
  let bytes = 0;
  await writeWholeFile(path, async (write) => {
    for await (const chunk of chunks) {
      bytes += chunk.length;
      await write(chunk);
    }
  });
  context.output.result({ file, bytes });
  context.output.done(`Saved ${file}`);
}
