import { Box, Transform } from 'ink';
import type { ReactElement } from 'react';
import { fit, lineWidth, type Line } from '../text/line';
import { paint } from '../text/paint';

const WIDEST_TERMINAL = 1000;

/**
 * Ink measures text slowly, and remembers for ever each one that it has measured. So it lays out a
 * blank of the same size, whose first line comes back cut to the room, and is given the text then.
 */
function standIn(lines: readonly Line[]): {
  blank: string;
  fill: (cut: string, index: number) => string;
} {
  const widths = lines.map(lineWidth);
  let room = Math.min(Math.max(1, ...widths), WIDEST_TERMINAL);
  return {
    blank: '.'.repeat(room) + '\n'.repeat(lines.length - 1),
    fill(cut, index) {
      if (index === 0) room = cut.length;
      const line = lines[index] ?? [];
      return paint((widths[index] ?? 0) > room ? fit(line, room) : line);
    },
  };
}

export function Lines({ lines }: { lines: readonly Line[] }): ReactElement | null {
  if (lines.length === 0) return null;
  const { blank, fill } = standIn(lines);
  return (
    <Box flexDirection="column" flexShrink={0} height={lines.length}>
      <Transform transform={fill}>{blank}</Transform>
    </Box>
  );
}
