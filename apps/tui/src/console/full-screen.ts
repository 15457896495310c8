import { Writable } from 'node:stream';
import type { Size } from '../ui/space';

// The alternate screen, with no cursor and no wrapping; and back.
const ENTER = '\x1b[?1049h\x1b[?25l\x1b[?7l';
const LEAVE = '\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l';
const CLEAR = '\x1b[2J';

const atOnce = (text: string): string => `\x1b[?2026h${text}\x1b[?2026l`;
const replaceLine = (index: number, line: string): string => `\x1b[${index + 1};1H\x1b[2K${line}`;

type Terminal = Pick<NodeJS.WriteStream, 'columns' | 'rows'> & { write(text: string): unknown };

/**
 * Takes whole frames, and sends the terminal only the lines that changed. Ink's own writer clears
 * the screen for every frame that fills it, which flickers.
 */
export class FullScreen extends Writable {
  private shown: string[] = [];
  private isOpen = true;

  constructor(private readonly terminal: Terminal) {
    super({ decodeStrings: false });
    terminal.write(ENTER);
  }

  get size(): Size {
    return { width: this.terminal.columns || 80, height: this.terminal.rows || 24 };
  }

  /** Ink lays out by this. */
  get columns(): number {
    return this.size.width;
  }

  override _write(frame: string, _encoding: string, done: () => void): void {
    if (this.isOpen && frame !== '') this.show(frame.split('\n').slice(0, this.size.height));
    done();
  }

  /** After a resize, nothing is known about what the terminal shows. */
  forget(): void {
    this.shown = [];
  }

  leave(): void {
    if (this.isOpen) this.terminal.write(LEAVE);
    this.isOpen = false;
  }

  private show(lines: string[]): void {
    const height = Math.max(lines.length, this.shown.length);
    const changes = Array.from({ length: height }, (_, index) =>
      lines[index] === this.shown[index] ? '' : replaceLine(index, lines[index] ?? ''),
    ).join('');
    if (changes) this.terminal.write(atOnce((this.shown.length === 0 ? CLEAR : '') + changes));
    this.shown = lines;
  }
}
