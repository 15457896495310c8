import { messageOf, type FieldErrors, type Problem } from '@parapet/core';
import type { HttpReply } from './transport';

/** The server answered, and refused. */
export class ApiError extends Error {
  override readonly name = 'ApiError';
  readonly status: number;
  readonly code: string;
  readonly errors: FieldErrors;
  readonly problem: Problem | null;

  constructor({ status, text }: HttpReply) {
    const problem = readProblem(text);
    super(problem?.message ?? `${status}: ${text.trim().slice(0, 200) || 'the answer was empty'}`);
    this.status = status;
    this.code = problem?.code ?? 'unexpected_answer';
    this.errors = problem?.errors ?? {};
    this.problem = problem;
  }
}

/** No Parapet server answered. */
export class UnreachableError extends Error {
  override readonly name = 'UnreachableError';

  constructor(server: string, cause: unknown) {
    const reason = messageOf(cause) || (cause as { code?: string }).code;
    super(`Cannot reach a Parapet server at ${server} (${reason})`, { cause });
  }
}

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
