import { ApiError, UnreachableError, WalletSecretError } from '@parapet/api-client';
import { messageOf } from '@parapet/core';
import { getSystemErrorMap } from 'node:util';
import { faint, span, type Line } from '../text/line';
import { pointAtError } from '../text/query-error';
import { CommandError, EXIT, InvalidFields, type ExitStatus } from './exit';
import { versionAdvice } from '../versions';

const UNKNOWN_AUTHORITY = /SELF_SIGNED|UNABLE_TO_(GET_ISSUER|VERIFY_LEAF)/;

const isFileError = (error: unknown): error is NodeJS.ErrnoException =>
  error instanceof Error && 'errno' in error && 'syscall' in error;

export function statusOf(error: unknown): ExitStatus {
  if (error instanceof CommandError) return error.status;
  if (error instanceof UnreachableError) return EXIT.unreachable;
  if (error instanceof WalletSecretError) return EXIT.usage;
  if (!(error instanceof ApiError)) return isFileError(error) ? EXIT.usage : EXIT.failed;
  if (error.status === 401 || error.status === 403) return EXIT.denied;
  // Only something else, such as a proxy with nothing behind it, answers without a problem.
  if (!error.problem && error.status !== 413) return EXIT.unreachable;
  return error.status < 500 && error.status !== 429 ? EXIT.usage : EXIT.failed;
}

/** In plain words: Node's own message for a file starts with a code and ends with a system call. */
export function reasonOf(error: unknown): string {
  const known = isFileError(error) && getSystemErrorMap().get(error.errno ?? 0);
  return known ? known[1] : messageOf(error);
}

export function adviceFor(error: unknown): string | null {
  if (error instanceof ApiError && error.code === 'sign_in_again') {
    return 'Run `parapet login --password`, then try again.';
  }
  if (error instanceof ApiError && error.status === 401) {
    return 'Sign in with `parapet login`, or give a token with --token or PARAPET_TOKEN.';
  }
  if (error instanceof UnreachableError && UNKNOWN_AUTHORITY.test(error.code ?? '')) {
    return "If a private authority signed the server's certificate, name it with --ca FILE.";
  }
  return statusOf(error) === EXIT.unreachable
    ? 'Start a server with `parapet serve`, or name one with --server or PARAPET_SERVER.'
    : versionAdvice(error);
}

interface Wording {
  spell: (field: string) => string;
  query?: string;
}

const naming = (name: string, message: string): string =>
  message.startsWith(`${name} `) ? message : `${name}: ${message}`;

function problemsOf(error: unknown, { spell }: Wording): readonly string[] {
  const hasFields = error instanceof ApiError || error instanceof InvalidFields;
  if (error instanceof CommandError && !hasFields) return error.lines;
  if (isFileError(error) && error.path) return [`${error.path}: ${reasonOf(error)}`];
  const byField = Object.entries(hasFields ? error.errors : {}).flatMap(([field, messages]) =>
    messages.map((message) => naming(spell(field), message)),
  );
  return byField.length > 0 ? byField : [reasonOf(error)];
}

export function errorLine(problem: string): Line {
  return [span('error: ', { tone: 'critical', bold: true }), span(problem)];
}

export function explainFailure(error: unknown, wording: Wording): Line[] {
  const advice = adviceFor(error);
  return [
    ...problemsOf(error, wording).map(errorLine),
    ...(wording.query === undefined ? [] : pointAtError(wording.query, error)),
    ...(advice ? [[faint(advice)]] : []),
  ];
}
