export const EXIT = {
  done: 0,
  /** It ran, and the answer is bad. */
  failed: 1,
  usage: 2,
  unreachable: 3,
  denied: 4,
  interrupted: 130,
} as const;
export type ExitStatus = (typeof EXIT)[keyof typeof EXIT];

/** Ends a command with a message for its user, one line for each problem. */
export class CommandError extends Error {
  override readonly name = 'CommandError';
  readonly lines: readonly string[];

  constructor(
    message: string | readonly string[],
    readonly status: ExitStatus = EXIT.usage,
  ) {
    const lines = [message].flat();
    super(lines.join('\n'));
    this.lines = lines;
  }
}

/** Input that the command refuses itself. It is reported as the server's refusals are, by flag. */
export class InvalidFields extends CommandError {
  constructor(readonly errors: Readonly<Record<string, string[]>>) {
    super(Object.values(errors).flat());
  }
}

/** Whoever read the output has had enough, as `head` has. That is no failure. */
export class ReaderLeft extends Error {}

const EXIT_GRACE_MS = 200;

/** A request to a server that has stopped answering must not hold the user's shell. */
export function exitSoon(): void {
  setTimeout(() => process.exit(), EXIT_GRACE_MS).unref();
}
