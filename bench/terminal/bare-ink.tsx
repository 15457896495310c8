import { Box, render, Text, useInput } from 'ink';
import { useState, type ReactElement } from 'react';

const ROWS = 100_000;

// The peers of the terminal console: the least that draws with Ink, and the least that is a list.
function List({ height }: { height: number }): ReactElement {
  const [index, setIndex] = useState(0);
  useInput((input) => input === 'j' && setIndex(index + 1));
  const top = Math.max(index - height + 2, 0);
  return (
    <Box flexDirection="column">
      <Text>{`${index + 1} of ${ROWS}`}</Text>
      {Array.from({ length: height - 1 }, (_, offset) => (
        <Text key={offset} inverse={top + offset === index}>
          {`HIGH  Row ${top + offset}: a listed address was seen in the firewall's log  OPEN  Just now`}
        </Text>
      ))}
    </Box>
  );
}

render(process.argv[2] === 'list' ? <List height={process.stdout.rows} /> : <Text>Hello</Text>);
process.stdin.resume();
