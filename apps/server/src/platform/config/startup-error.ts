/** The server cannot start, for a reason that whoever started it can put right. */
export class StartupError extends Error {
  override readonly name = 'StartupError';
}
