import { InvalidArgumentError, type Command } from 'commander';
import { parseNumber } from './definition';

export interface HexInput {
  offset?: number;
  length?: number;
}

function parseOffset(value: string): number {
  if (/^(\d+|0x[\da-f]+)$/i.test(value)) return Number(value);
  throw new InvalidArgumentError('It must be a number such as 1024 or 0x400.');
}

export function hexOptions(command: Command): Command {
  return command
    .option('--offset <offset>', 'where to start, such as 0x400 (default: 0)', parseOffset)
    .option('--length <bytes>', 'how many, up to 65536 (default: 512)', parseNumber);
}
