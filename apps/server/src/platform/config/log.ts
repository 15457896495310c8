import { destination, pino, stdTimeFunctions } from 'pino';
import type { Config } from './config';

/** Structured logs: JSON lines on standard error. Pass an error as `err`. */
export abstract class Log {
  abstract debug(fields: object, message: string): void;
  abstract info(fields: object, message: string): void;
  abstract warn(fields: object, message: string): void;
  abstract error(fields: object, message: string): void;
}

export function createLog(config: Config): Log {
  return pino(
    {
      level: config.logLevel,
      base: null,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
      // A failed query carries its parameters, which can be anything that users store.
      redact: { paths: ['err.parameters'], remove: true },
    },
    destination({ fd: process.stderr.fd, sync: true }),
  );
}
