import { ApiError, PolipusSignIn, UnreachableError } from '@parapet/api-client';
import { CHALLENGE_LIFETIME, SECOND, type PolipusFailure, type SignedIn } from '@parapet/core';
import { setTimeout as pause } from 'node:timers/promises';
import { challengeLines, progressLine } from '../../sign-in/challenge-lines';
import { asStranger, whyItEnded } from '../../sign-in/steps';
import { plain } from '../../text/paint';
import type { Context } from '../context';
import { CommandError, EXIT, exitSoon } from '../exit';

const REDRAW_EVERY = SECOND / 5;
/** A server that answers at all has said by then that the code expired. */
const LONGEST_WAIT = CHALLENGE_LIFETIME + 10 * SECOND;

function errorOf(failure: PolipusFailure): unknown {
  const { cause } = failure;
  if (!(cause instanceof ApiError) || !cause.code.startsWith('challenge_')) return cause;
  const sentence = `${whyItEnded(failure)}. Run \`parapet login\` for a new code.`;
  return new CommandError(sentence, EXIT.denied);
}

async function follow(
  { client, output }: Context,
  signIn: PolipusSignIn,
  interrupt: AbortSignal,
): Promise<SignedIn> {
  const started = performance.now();
  for (let shown; !interrupt.aborted; await pause(REDRAW_EVERY)) {
    const flow = signIn.current();
    if (flow.state === 'success') return flow.session;
    if (flow.state === 'initial' && flow.failure) throw errorOf(flow.failure);
    const waited = performance.now() - started;
    if (waited > LONGEST_WAIT) throw new UnreachableError(client.server, new Error('no answer'));
    const line = progressLine(flow.state, waited);
    if (output.reportSpace.isLive) output.progress(plain(line));
    else if (flow.state !== shown) output.report([line]);
    shown = flow.state;
  }
  throw new CommandError('Cancelled', EXIT.interrupted);
}

export async function signInByQrCode(context: Context, username: string): Promise<SignedIn> {
  const { client, output } = context;
  const signIn = new PolipusSignIn(asStranger(client));
  await signIn.start(username);
  const interrupt = new AbortController();
  const abort = (): void => interrupt.abort();
  process.on('SIGINT', abort);
  try {
    const flow = signIn.current();
    if ('challenge' in flow) {
      const { width, height, inColour } = output.reportSpace;
      const waiting = { challenge: flow.challenge, username, server: client.server };
      output.report(challengeLines(waiting, { width, height: height - 1 }, inColour));
    }
    return await follow(context, signIn, interrupt.signal);
  } catch (error) {
    exitSoon();
    throw error;
  } finally {
    process.off('SIGINT', abort);
    signIn.reset();
  }
}
