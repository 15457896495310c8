import { Command } from 'commander';
import { description, version } from '../../../../package.json';

export function createProgram(): Command {
  return new Command('parapet').description(description).version(version);
}
