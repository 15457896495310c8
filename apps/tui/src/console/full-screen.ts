import { Writable } from 'node:stream';
import type { Size } from '../ui/space';

// The alternate screen, with no cursor, no wrapping and pastes marked; and back.
const ENTER = '\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h';
const LEAVE = '\x1b[0m\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l';
const CLEAR = '\x1b[2J';

const atOnce = (text: string): string => `\x1b[?2026h${text}\x1b[?2026l`;
const replaceLine = (index: number, line: string): string => `\x1b[${index + 1};1H\x1b[2K${line}`;

type Display = Pick<NodeJS.WriteStream, 'columns' | 'rows'> & { write(text: string): unknown };

/**
 * Takes whole frames, and sends the terminal only the lines that changed. Ink's own writer clears
 * the screen for every frame that fills it, which flickers.
 */
export class FullScreen extends Writable {
  private frame: string[] = [];
  private shown: string[] = [];
  private isOpen = false;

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
    if (frame !== '') this.frame = frame.split('\n');
    this.show();
    done();
  }

  enter(): void {
    if (!this.isOpen) this.display.write(ENTER);
    this.isOpen = true;
    this.forget();
  }

  /** After a resize, nothing is known about what the terminal shows. */
  forget(): void {
    this.shown = [];
  }

  leave(): void {
    if (this.isOpen) this.display.write(LEAVE);
    this.isOpen = false;
  }

  show(): void {
    if (!this.isOpen) return;
    const lines = this.frame.slice(0, this.size.height);
    const height = Math.max(lines.length, this.shown.length);
    const changes = Array.from({ length: height }, (_, index) =>
      lines[index] === this.shown[index] ? '' : replaceLine(index, lines[index] ?? ''),
    ).join('');
    if (changes) this.display.write(atOnce((this.shown.length === 0 ? CLEAR : '') + changes));
    this.shown = lines;
  }
}
