// Draws the README's picture of the terminal console, from the built program in demo mode.
import { ADMIN_TOKEN, startProgram } from '@parapet/testkit/program';
import { programInTerminal } from '@parapet/testkit/terminal';
import { writeFile } from 'node:fs/promises';
import { terminalSvg } from './terminal-svg';

const PICTURE = new URL('../docs/images/terminal.svg', import.meta.url);

const server = await startProgram({ demo: true });
const terminal = programInTerminal([], {
  columns: 110,
  rows: 30,
  env: { PARAPET_SERVER: server.url, PARAPET_TOKEN: ADMIN_TOKEN },
});
try {
  await terminal.shows('● live');
  terminal.press('2');
  await terminal.shows(/Alerts: unclosed.* 1 of \d+/);
  terminal.press('P\r');
  await terminal.shows('Hunt it in any field');
  await writeFile(PICTURE, terminalSvg(terminal.emulator, 'The terminal console, in demo mode'));
  process.stdout.write(`${terminal.screen()}\n`);
} finally {
  await terminal.close();
  await server.stop();
}
