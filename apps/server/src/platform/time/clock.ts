/** The server's one source of time, which tests replace with one that they can move. */
export class Clock {
  now(): Date {
    return new Date();
  }

  /** Now, or that many milliseconds from now, as times are stored: ISO 8601 in UTC. */
  iso(offset = 0): string {
    return new Date(this.now().getTime() + offset).toISOString();
  }
}
