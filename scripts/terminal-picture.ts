// Draws the README's picture of the terminal console, from the built program in demo mode.
import { api, SECOND } from '@parapet/core';
import { signIn } from '@parapet/testkit/people';
import { startProgram } from '@parapet/testkit/program';
import { programInTerminal } from '@parapet/testkit/terminal';
import { writeFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { terminalSvg } from './terminal-svg';

const PICTURE = new URL('../docs/images/terminal.svg', import.meta.url);

async function photograph(server: string, token?: string): Promise<void> {
  const env = { PARAPET_SERVER: server, PARAPET_TOKEN: token };
  const terminal = programInTerminal(['console', 'alerts'], { columns: 110, rows: 30, env });
  try {
    await terminal.shows(/● live.*Alerts: unclosed.* 1 of \d+/s);
    terminal.press('P\r');
    await terminal.shows(/Hunt it in any field.*Enter Accept/s);
    await writeFile(PICTURE, terminalSvg(terminal.emulator, 'The terminal console, in demo mode'));
  } finally {
    await terminal.close();
  }
}

const server = await startProgram({ demo: true });
try {
  // The demo fills in once the server is up, and opens its cases after its logs have been read.
  while ((await server.client.call(api.cases.list)).length === 0) await sleep(SECOND);
  await photograph(server.url, (await signIn(server.client, 'demo-analyst')).options.token);
} finally {
  await server.stop();
}
