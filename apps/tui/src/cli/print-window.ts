import { formatOffset, hexLine, offsetDigits, windowRows } from '@parapet/api-client';
import type { ByteWindow } from '@parapet/core';
import type { Context } from './context';
import { CommandError } from './exit';

export function printWindow({ output }: Context, bytes: ByteWindow): void {
  const { base64, size } = bytes;
  if (base64 === '' && size > 0)
    throw new CommandError(`--offset: the last byte is at ${formatOffset(size - 1)}`);
  output.lines(
    bytes,
    windowRows(bytes).map((row) => hexLine(row, offsetDigits(size))),
  );
}
