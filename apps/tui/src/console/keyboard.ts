import { PassThrough } from 'node:stream';

/** How long the rest of an arrow key may trail its Escape on a slow link. */
const SEQUENCE_WAIT_MS = 30;
// oxlint-disable-next-line no-control-regex
const UNFINISHED_SEQUENCE = /\x1b(?:O|\[[\d;]*)?$/;
// oxlint-disable-next-line no-control-regex
const OWN_KEYS = /([\x03\x0c\x1a]|\x1b\[20[01]~)/;
const [PASTE_START, PASTE_END] = ['\x1b[200~', '\x1b[201~'];

const NAMES = { '\x03': 'interrupt', '\x0c': 'redraw', '\x1a': 'suspend' } as const;
const isOwnKey = (text: string): text is keyof typeof NAMES => Object.hasOwn(NAMES, text);

export type KeyboardEvents = Record<(typeof NAMES)[keyof typeof NAMES] | 'typed', () => void>;

/**
 * Stands between the terminal and Ink, which can then keep listening while another program has the
 * keys. Ctrl-C, Ctrl-L and Ctrl-Z stop here, so they work whatever is on screen.
 */
export class Keyboard extends PassThrough {
  readonly isTTY = true;
  private held = '';
  private isPasting = false;
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly source: NodeJS.ReadStream,
    private readonly events: KeyboardEvents,
  ) {
    super({ encoding: 'utf8' });
    source.setEncoding('utf8').on('data', (text: string) => this.receive(text));
  }

  // Ink calls these three, but `listen` and `release` decide.
  setRawMode(): void {}
  ref(): void {}
  unref(): void {}

  listen(): void {
    // Node skips a change to the mode that it believes is set, and a shell may have reset that.
    this.source.setRawMode(false).setRawMode(true).resume();
  }

  release(): void {
    this.source.setRawMode(false).pause();
  }

  private receive(text: string): void {
    clearTimeout(this.timer);
    const all = this.held + text;
    this.held = UNFINISHED_SEQUENCE.exec(all)?.[0] ?? '';
    if (this.held) this.timer = setTimeout(() => this.passHeld(), SEQUENCE_WAIT_MS);
    this.pass(all.slice(0, all.length - this.held.length));
  }

  // Timers run before input is read, so a busy console first looks whether the rest has come.
  private passHeld(): void {
    const { timer, held } = this;
    setImmediate(() => {
      if (this.timer !== timer || this.held !== held) return;
      this.held = '';
      this.pass(held);
    });
  }

  private pass(text: string): void {
    for (const part of text.split(OWN_KEYS).filter(Boolean)) {
      this.events.typed();
      if (part === PASTE_START || part === PASTE_END) this.isPasting = part === PASTE_START;
      // Alone in what arrived it was typed, and so ends even a paste whose end was lost.
      if (isOwnKey(part) && (!this.isPasting || part === text)) this.events[NAMES[part]]();
      else this.write(part);
    }
  }
}
