import { Writable } from 'node:stream';
import { redrawn } from '../text/ascii';
import type { Size } from '../ui/space';
import { changes } from './changes';

// The alternate screen, with no cursor, no wrapping and pastes marked; and back.
const ENTER = '\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h';
const LEAVE = '\x1b[0m\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l';

/** What changes unasked gets 40 kB a second, which leaves a slow link free for keys. */
const BYTES_A_MILLISECOND = 40;
/** For this long after a key, a frame is taken for its answer, and does not wait. */
const ANSWER_MS = 150;

const atOnce = (text: string): string => `\x1b[?2026h${text}\x1b[?2026l`;

type Display = Pick<NodeJS.WriteStream, 'columns' | 'rows'> & { write(text: string): unknown };

/**
 * Takes whole frames, and sends the terminal only the lines that changed. Ink's own writer clears
 * the screen for every frame that fills it, which flickers.
 */
export class FullScreen extends Writable {
  private frame: string[] = [];
  private shown: string[] = [];
  private isOpen = false;
  private busyUntil = 0;
  private answersUntil = 0;
  private timer?: NodeJS.Timeout;

  constructor(private readonly display: Display) {
    super({ decodeStrings: false });
  }

  get size(): Size {
    return { width: this.display.columns || 80, height: this.display.rows || 24 };
  }

  /** Ink lays out by this. */
  get columns(): number {
    return this.size.width;
  }

  override _write(frame: string, _encoding: string, done: () => void): void {
    if (frame !== '') this.frame = redrawn(frame).split('\n');
    const now = performance.now();
    if (now >= this.busyUntil || now < this.answersUntil) this.show();
    else this.timer ??= setTimeout(() => this.show(), this.busyUntil - now);
    done();
  }

  enter(): void {
    if (!this.isOpen) this.display.write(ENTER);
    this.isOpen = true;
    this.forget();
  }

  leave(): void {
    if (this.isOpen) this.display.write(LEAVE);
    this.isOpen = false;
  }

  /** After a resize, nothing is known about what the terminal shows. */
  forget(): void {
    this.shown = [];
  }

  expectAnswer(): void {
    this.answersUntil = performance.now() + ANSWER_MS;
  }

  show(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (!this.isOpen) return;
    const { width, height } = this.size;
    const wanted = Array.from({ length: height }, (_, row) => this.frame[row] ?? '');
    const text = changes(this.shown, wanted, width);
    this.shown = wanted;
    if (!text) return;
    this.display.write(atOnce(text));
    this.busyUntil = performance.now() + Buffer.byteLength(text) / BYTES_A_MILLISECOND;
  }
}
