import { Box, useApp } from 'ink';
import { useState, type ReactElement } from 'react';
import { faint, fit, span, type Line } from '../text/line';
import { useKeys, useKeysInUse } from '../ui/keys/key-provider';
import { bind, keyNames, type Key, type KeyGroup } from '../ui/keys/key-table';
import { movementKeys } from '../ui/keys/movement';
import { Lines } from '../ui/lines';
import { inside, Panel } from '../ui/panel';
import { clamp, type Size } from '../ui/space';

const COLUMNS: KeyGroup[][] = [
  ['Console', 'Move'],
  ['Screen', 'Row'],
];
const KEYS_WIDTH = 13;
const MAX_COLUMN_WIDTH = 48;

function groupLines(group: KeyGroup, all: readonly Key[]): Line[] {
  const keys = all.filter((key) => key.group === group);
  if (keys.length === 0) return [];
  return [
    [span(group, { bold: true })],
    ...keys.map((key) => [
      ...fit([span(keyNames(key), { tone: 'accent' })], KEYS_WIDTH),
      span(key.label),
    ]),
    [],
  ];
}

/** Where a column is too long for the window, the groups run on from one into the next. */
function columnsOf(keys: readonly Key[], height: number): Line[][] {
  const columns = COLUMNS.map((groups) =>
    groups.flatMap((group) => groupLines(group, keys)).slice(0, -1),
  );
  if (columns.every((lines) => lines.length <= height)) return columns;
  const all = columns.flat().filter((line) => line.length > 0);
  const half = Math.ceil(all.length / 2);
  return [all.slice(0, half), all.slice(half)];
}

/** The keys of the screen beneath it. */
export function Help({ size, onClose }: { size: Size; onClose: () => void }): ReactElement {
  const { exit } = useApp();
  const keys = useKeysInUse().screen;
  const { height } = inside(size);
  const columns = columnsOf(keys, height);
  const [scrolled, setScrolled] = useState(0);
  const hidden = Math.max(...columns.map(({ length }) => length)) - height;
  const top = clamp(scrolled, 0, hidden);
  const leaving = [bind('back', onClose), bind('help', onClose), bind('quit', () => exit())];
  useKeys([...leaving, ...movementKeys(top, height, setScrolled)], {
    modal: true,
  });
  const width = Math.min(Math.floor(inside(size).width / COLUMNS.length), MAX_COLUMN_WIDTH);
  return (
    <Panel title="Keys" aside={top < hidden ? [faint(`↓ ${hidden - top} more`)] : []} size={size}>
      <Box>
        {columns.map((lines, column) => (
          <Box key={column} flexDirection="column" width={width}>
            <Lines lines={lines.slice(top, top + height)} />
          </Box>
        ))}
      </Box>
    </Panel>
  );
}
