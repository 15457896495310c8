import { STATUS_CODES } from 'node:http';
import { formatDuration, SECOND, type FieldErrors, type Problem } from '@parapet/core';

/** A request that the server will not carry out, and why. Thrown anywhere; sent as problem JSON. */
export class Refusal extends Error {
  override readonly name = 'Refusal';

  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
    readonly details: Pick<Problem, 'errors' | 'position'> = {},
    readonly headers: Record<string, string> = {},
  ) {
    super(message);
  }

  static invalid(errors: FieldErrors): Refusal {
    const sentences = Object.entries(errors).map(([field, [first]]) => `${field}: ${first}`);
    return new Refusal(400, 'invalid_input', sentences.join('; '), { errors });
  }

  static badQuery({ message, position }: { message: string; position: number }): Refusal {
    return new Refusal(400, 'invalid_query', message, { position, errors: { q: [message] } });
  }

  static unauthenticated(message: string): Refusal {
    return new Refusal(401, 'not_signed_in', message);
  }

  static forbidden(message: string): Refusal {
    return new Refusal(403, 'not_allowed', message);
  }

  /** Also for what belongs to another organisation, which must look the same. */
  static notFound(what: string): Refusal {
    return new Refusal(404, 'not_found', `There is no ${what}`);
  }

  static conflict(message: string, errors?: FieldErrors): Refusal {
    return new Refusal(409, 'conflict', message, { errors });
  }

  static tooLarge(message: string): Refusal {
    return new Refusal(413, 'too_large', message);
  }

  static tooFast(what: string, waitMs: number): Refusal {
    const seconds = Math.max(Math.ceil(waitMs / SECOND), 1);
    const message = `Too many ${what}. Try again in ${formatDuration(seconds * SECOND)}.`;
    return new Refusal(429, 'too_fast', message, {}, { 'retry-after': String(seconds) });
  }

  toProblem(): Problem {
    const { status, code, message, details } = this;
    const title = STATUS_CODES[status] ?? 'Error';
    return {
      type: 'about:blank',
      title,
      status,
      detail: message,
      code,
      message,
      success: false,
      ...details,
    };
  }
}
