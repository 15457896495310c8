import { messageOf, VERSION_HEADER, type FieldErrors, type Problem } from '@parapet/core';
import type { HttpReply } from './transport';

/** The server answered, and refused. */
export class ApiError extends Error {
  override readonly name = 'ApiError';
  readonly status: number;
  /** Stable, unlike the message. */
  readonly code: string;
  /** For bad input: the messages by field. */
  readonly errors: FieldErrors;
  readonly problem: Problem | null;
  readonly serverVersion: string | null;

  constructor(reply: HttpReply) {
    const { status, text } = reply;
    const problem = readProblem(text);
    super(problem?.message ?? `${status}: ${text.trim().slice(0, 200) || 'the answer was empty'}`);
    this.status = status;
    this.code = problem?.code ?? 'unexpected_answer';
    this.errors = problem?.errors ?? {};
    this.problem = problem;
    this.serverVersion = reply.header(VERSION_HEADER);
  }
}

/** No Parapet server answered. */
export class UnreachableError extends Error {
  override readonly name = 'UnreachableError';
  /** The system's name for the cause, such as `ECONNREFUSED`. */
  readonly code: string | undefined;

  constructor(server: string, cause: unknown) {
    const { code } = cause as { code?: string };
    super(`Cannot reach a Parapet server at ${server} (${messageOf(cause) || code})`, { cause });
    this.code = code;
  }
}

/** Whether the same call may succeed later. */
export const isTemporary = (error: unknown): error is ApiError | UnreachableError =>
  error instanceof UnreachableError ||
  (error instanceof ApiError && (error.status >= 500 || error.status === 429));

/** A proxy in front of the server answers in its own format. */
function readProblem(text: string): Problem | null {
  try {
    const problem = JSON.parse(text) as Problem;
    const isOurs = typeof problem.code === 'string' && typeof problem.message === 'string';
    return isOurs && problem.success === false ? problem : null;
  } catch {
    return null;
  }
}

/** What was typed holds a private key or a seed phrase. Nothing was sent. */
export class WalletSecretError extends Error {}
