import { ApiError } from '@parapet/api-client';
import { formatTime, SECOND } from '@parapet/core';
import { setTimeout as pause } from 'node:timers/promises';
import type { Context } from './context';
import { toStandardOutput } from './destination';
import { EXIT } from './exit';
import { reasonOf, statusOf } from './failure';
import { InPlace } from './in-place';
import { Output, takesEscapes, type Format, type Stream } from './output';

/** After this long with no answer, what is shown counts as stale. */
const PATIENCE = 10 * SECOND;

interface Round {
  answer: string;
  remarks: string;
}

interface Display {
  show(round: Round): Promise<void>;
  /** The last round still stands, but can no longer be trusted. */
  stale(sentence: string): void;
}

const mayPass = (error: unknown): boolean =>
  statusOf(error) === EXIT.unreachable ||
  (error instanceof ApiError && (error.status >= 500 || error.status === 429));

function onTerminal(seconds: number): Display {
  const place = new InPlace(process.stdout);
  let text = '';
  return {
    show({ answer, remarks }) {
      text = answer + remarks;
      place.draw(text, `Checked every ${seconds} s. Ctrl-C stops.`);
      return Promise.resolve();
    },
    stale: (sentence) => place.draw(text, sentence),
  };
}

/** Prints the whole answer again each time that it differs. */
function inPipe(output: Output): Display {
  let last: Round | undefined;
  let isStale = false;
  return {
    async show(round) {
      if (isStale) output.warn('The server answers again.');
      isStale = false;
      if (round.answer !== last?.answer) await toStandardOutput(round.answer);
      if (round.remarks !== last?.remarks) process.stderr.write(round.remarks);
      last = round;
    },
    stale(sentence) {
      if (!isStale) output.warn(sentence);
      isStale = true;
    },
  };
}

async function capture(format: Format, work: (output: Output) => unknown): Promise<Round> {
  const round = { answer: '', remarks: '' };
  const { isTTY, columns, rows } = process.stdout;
  const into = (part: keyof Round): Stream => ({
    isTTY,
    columns,
    rows,
    write: (text: string) => (round[part] += text),
  });
  await work(new Output(format, into('answer'), into('remarks')));
  return round;
}

/** Repeats a command until Ctrl-C, a closed pipe, or a failure that waiting will not mend. */
export async function watch(
  context: Context,
  seconds: number,
  command: (context: Context) => unknown,
): Promise<never> {
  const { output } = context;
  const display = takesEscapes(process.stdout) ? onTerminal(seconds) : inPipe(output);
  const round = (): Promise<Round> =>
    capture(output.format, (captured) => command(context.writingTo(captured)));
  await display.show(await round());
  for (let freshAt = new Date(); ;) {
    await pause(seconds * SECOND);
    const stale = (reason: string): void =>
      display.stale(`Stale since ${formatTime(freshAt.toISOString())}, trying again. ${reason}`);
    const impatience = setTimeout(stale, PATIENCE, 'The server does not answer');
    const fresh = await round()
      .catch((error: unknown) => {
        if (!mayPass(error)) throw error;
        stale(reasonOf(error));
      })
      .finally(() => clearTimeout(impatience));
    if (!fresh) continue;
    freshAt = new Date();
    await display.show(fresh);
  }
}
