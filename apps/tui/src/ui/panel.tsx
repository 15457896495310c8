import { Box } from 'ink';
import type { ReactElement, ReactNode } from 'react';
import { faint, fit, gap, lineWidth, span, type Line } from '../text/line';
import { Lines } from './lines';
import type { Size } from './space';

/** What is left within the border and its padding. */
export function inside({ width, height }: Size): Size {
  return { width: width - 4, height: Math.max(height - 2, 0) };
}

function topBorder(title: Line, aside: Line, width: number): Line {
  const end = [...(aside.length > 0 ? [gap(1), ...aside, gap(1)] : []), faint('─╮')];
  const start = [faint('╭─ '), ...title, gap(1)];
  const room = width - lineWidth(end);
  const rule = room - lineWidth(start);
  return [...(rule < 0 ? fit(start, room) : [...start, faint('─'.repeat(rule))]), ...end];
}

interface PanelProps {
  title: string;
  /** At the other end of the top border. */
  aside?: Line;
  size: Size;
  /** The keys go to another panel. */
  passive?: boolean;
  children: ReactNode;
}

export function Panel({ title, aside = [], size, passive, children }: PanelProps): ReactElement {
  const heading = [span(title, { bold: true, tone: passive ? undefined : 'accent' })];
  return (
    <Box flexDirection="column" flexShrink={0} {...size}>
      <Lines lines={[topBorder(heading, aside, size.width)]} />
      <Box
        flexDirection="column"
        height={size.height - 1}
        paddingX={1}
        borderStyle="round"
        borderTop={false}
        borderDimColor
        overflowY="hidden"
      >
        {children}
      </Box>
    </Box>
  );
}
