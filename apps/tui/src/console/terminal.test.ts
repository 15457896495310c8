import { api } from '@parapet/core';
import { importText, useServer } from '@parapet/testkit';
import { PROGRAM } from '@parapet/testkit/program';
import { programInTerminal, runInTerminal } from '@parapet/testkit/terminal';
import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, expect, it, onTestFinished } from 'vitest';

const server = useServer();
const LOG_LINE = 'a \x1b]0;title\x07\x1b[2J \u202egnp.exe 東京 🙂';
const SHOWN = 'a \\x1b]0;title\\x07\\x1b[2J \\u202egnp.exe';

beforeAll(() => importText(server.client, 'app.jsonl', JSON.stringify({ message: LOG_LINE })));

const signedIn = (more) => ({
  PARAPET_SERVER: server.client.server,
  PARAPET_TOKEN: server.client.options.token,
  ...more,
});

function closing(terminal) {
  onTestFinished(() => terminal.close());
  return terminal;
}

/** A shell with job control, in which `parapet` is the built program. */
async function openShell(env) {
  const options = { env: signedIn({ PS1: 'ready> ', ...env }) };
  const shell = closing(runInTerminal('bash', ['--norc', '--noprofile', '--noediting'], options));
  shell.press(`parapet() { '${process.execPath}' '${PROGRAM}' "$@"; }; before=$(stty -g); clear\r`);
  return shell;
}

/** How the shell finds its terminal once it has it back. */
async function leftBehind(shell) {
  await shell.shows(/ready> *\s*$/);
  shell.press('status=$?; clear; [ $(stty -g) = $before ]; echo status $status settings $?\r');
  const answer = /status (\d+) settings (\d)/;
  await shell.shows(answer);
  const [, status, settings] = answer.exec(shell.screen());
  const { buffer, modes } = shell.emulator;
  return {
    status: Number(status),
    screen: buffer.active.type,
    sameSettings: settings === '0',
    wraps: modes.wraparoundMode,
    cursor: shell.written().lastIndexOf('\x1b[?25h') > shell.written().lastIndexOf('\x1b[?25l'),
  };
}

const AS_FOUND = { screen: 'normal', sameSettings: true, wraps: true, cursor: true };

it('gives the terminal back on Ctrl-Z, returns on fg at the new size, and ends on Ctrl-C', async () => {
  const shell = await openShell();
  shell.press('parapet console hunt\r');
  await shell.shows('gnp.exe');
  shell.press('/half typed');
  await shell.shows('half typed');

  shell.press('\x1a');
  await shell.shows('Stopped');
  expect(await leftBehind(shell)).toEqual({ ...AS_FOUND, status: 148 });
  shell.resize(100, 30);
  shell.press('clear; fg\r');
  await shell.shows(/half typed.*╰─{98}╯/s);

  shell.resize(40, 10);
  await shell.shows('too small');
  shell.resize(80, 24);
  await shell.shows(/half typed.*╰─{78}╯/s);
  shell.press('\x03');
  expect(await leftBehind(shell)).toEqual({ ...AS_FOUND, status: 0 });
});

it('gives the terminal back after a crash, with the error left to read', async () => {
  const fault = "process.on('SIGWINCH',()=>{throw Error('a fault')})";
  const shell = await openShell({
    NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(fault)}`,
  });
  shell.press('parapet\r');
  await shell.shows('Newest alerts');
  shell.resize(80, 40);
  await shell.shows('Error: a fault');
  expect(await leftBehind(shell)).toEqual({ ...AS_FOUND, status: 1 });
});

it('draws in plain ASCII by the locale and NO_COLOR, obeys no log line, and then falls silent', async () => {
  const env = signedIn({ LC_ALL: 'C', NO_COLOR: '1' });
  const terminal = closing(programInTerminal(['console', 'hunt'], { env, columns: 160 }));
  const titles = [];
  terminal.emulator.onTitleChange((title) => titles.push(title));
  await terminal.shows(`${SHOWN} \\u6771\\u4eac`);
  await terminal.shows('* live');
  expect(titles).toEqual([]);
  expect(terminal.written()).not.toMatch(/[^\0-~]|\[(3|4|9|10)[0-8][;m]/);

  // Everything is fetched again, and comes back the same.
  const before = terminal.written();
  terminal.press('r');
  await server.client.call(api.session.get);
  await sleep(500);
  expect(terminal.written().slice(before.length)).toBe('');

  terminal.press('q');
  expect(await terminal.ended).toMatchObject({ exitCode: 0 });
});

it('shows a log line as text in a table and in an export on a terminal', async () => {
  const shell = await openShell();
  shell.resize(200, 24);
  shell.press('parapet hunt gnp --columns message --export csv; ');
  shell.press(
    "parapet hunt gnp --columns message; parapet hunt $'--\\e]0;title\\a'; echo ended $?\r",
  );
  await shell.shows('ended 2');
  expect(shell.screen().split(SHOWN).length).toBeGreaterThan(2);
  expect(shell.screen()).toContain("unknown option '--\\x1b]0;title");
  for (const raw of ['\u202e', '\x1b]0;']) expect(shell.written()).not.toContain(raw);
});
