import type { Command } from 'commander';
import { examples } from '../definition';
import { defineAnalyze } from './analyze-command';
import { defineTrace } from './trace-command';
import { defineAddressLabel } from './label-command';

export function defineAddress(program: Command): void {
  const address = program
    .command('address')
    .description('check cryptocurrency addresses')
    .addHelpText('after', examples('address analyze ADDRESS', 'address trace ADDRESS'));
  defineAnalyze(address);
  defineTrace(address);
  defineAddressLabel(address);
}
