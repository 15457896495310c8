import { Box, Text } from 'ink';
import type { ReactElement } from 'react';
import type { Line } from '../text/line';
import { paint } from '../text/paint';

export function Lines({ lines }: { lines: readonly Line[] }): ReactElement {
  return (
    <Box flexDirection="column" flexShrink={0}>
      {lines.map((line, index) => (
        <Text key={index} wrap="truncate">
          {paint(line) || ' '}
        </Text>
      ))}
    </Box>
  );
}
