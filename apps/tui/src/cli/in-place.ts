import { pluralise } from '@parapet/core';
import cliTruncate from 'cli-truncate';
import { redrawn } from '../text/ascii';
import { printable } from '../text/printable';
import type { Stream } from './output';

const ERASE_LINE = '\x1b[2K';
const ERASE_BELOW = '\x1b[J';
const CLEAR = '\x1b[H\x1b[2J';

/**
 * Text that is redrawn where it stands, and stays there when the program ends. No mode of the
 * terminal is changed, so there is nothing to restore.
 */
export class InPlace {
  private shown: string[] = [];
  private size = '';

  constructor(private readonly terminal: Stream) {}

  /** What does not fit is left out, since a line that has scrolled away cannot be redrawn. */
  draw(text: string, status: string): void {
    const [width, height] = [this.terminal.columns || 80, this.terminal.rows || 24];
    const all = text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/);
    // The status and the cursor take a line each.
    const room = Math.max(height - 2, 2);
    const fitting =
      all.length <= room
        ? all
        : [...all.slice(0, room - 1), `and ${pluralise(all.length - room + 1, 'more line')}`];
    const lines = [...fitting, printable(status)].map((line) => redrawn(cliTruncate(line, width)));

    const size = `${width}x${height}`;
    const wasResized = this.shown.length > 0 && size !== this.size;
    const before = wasResized ? [] : this.shown;
    if (lines.join('\n') === before.join('\n')) return;
    const top = wasResized ? CLEAR : before.length > 0 ? `\x1b[${before.length}F` : '';
    const changes = lines.map((line, at) =>
      line === before[at] ? '\n' : `${ERASE_LINE}${line}\n`,
    );
    this.terminal.write(top + changes.join('') + ERASE_BELOW);
    this.shown = lines;
    this.size = size;
  }
}
