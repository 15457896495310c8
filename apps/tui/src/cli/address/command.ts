import type { Command } from 'commander';
import { defineAnalyze } from './analyze-command';
import { defineTrace } from './trace-command';
import { defineAddressLabel } from './label-command';

export function defineAddress(program: Command): void {
  const address = program.command('address').description('check cryptocurrency addresses');
  defineAnalyze(address);
  defineTrace(address);
  defineAddressLabel(address);
}
