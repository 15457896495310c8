import { PROGRAM, scratchFolder } from '@parapet/testkit';
import { describeLacking } from '@parapet/testkit/requirement';
import { runInTerminal } from '@parapet/testkit/terminal';
import { spawnSync } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { createProgram } from '../program';
import { completionsFor } from './candidates';

const program = createProgram();

it.each([
  ['--org alert aler', ['words', 'alert']],
  ['help alert clo', ['words', 'close']],
  ['alert close x --verdict ', ['words', 'true', 'false', 'benign']],
  ['alert ls --wat', ['words', '--watch']],
  ['import a.log ', ['files']],
  ['alert show ', ['words']],
])('completes "%s"', async (line, expected) => {
  const answer = await completionsFor(program, line.split(' '));
  expect(answer.trimEnd().replace(/\t.*/g, '').split('\n')).toEqual(expected);
});

const SHELLS = {
  bash: [['--norc'], 'eval "$(parapet completion bash)"'],
  zsh: [['-f'], 'autoload compinit; compinit -uD; eval "$(parapet completion zsh)"'],
  fish: [
    ['-N', '--private'],
    'set fish_autosuggestion_enabled 0; parapet completion fish | source',
  ],
};

const installed = Object.keys(SHELLS).filter((shell) => !spawnSync(shell, ['--version']).error);
for (const shell of Object.keys(SHELLS).filter((name) => !installed.includes(name))) {
  const fatal = process.env.CI === 'true';
  describeLacking(`Completion in ${shell}`, `${shell}: apt-get install ${shell}`, { fatal });
}

it.each(installed)('completes a server, a command, an option and a file in %s', async (shell) => {
  const [args, setUp] = SHELLS[shell];
  const cwd = scratchFolder();
  const named = [{ name: 'production', url: 'http://127.0.0.1:1' }];
  for (const folder of ['bin', 'parapet']) mkdirSync(join(cwd, folder));
  symlinkSync(PROGRAM, join(cwd, 'bin', 'parapet'));
  writeFileSync(join(cwd, 'parapet', 'credentials.json'), JSON.stringify({ named, servers: {} }));
  writeFileSync(join(cwd, 'report.xml'), '');
  const env = { PATH: `${join(cwd, 'bin')}:${process.env.PATH}`, XDG_CONFIG_HOME: cwd };
  const terminal = runInTerminal(shell, args, { cwd, env, columns: 200 });
  onTestFinished(() => terminal.close());
  // fish waits for its terminal's answers.
  terminal.emulator.onData((reply) => terminal.press(reply));

  terminal.press(`${setUp}; printf 'is %s\\n' ready\r`);
  await terminal.shows('is ready');
  for (const [typed, completed] of [
    ['parapet --server=prod', 'parapet --server=production '],
    ['--org a:b smo', '--org a:b smoke '],
    ['--jun', 'smoke --junit '],
    ['rep', '--junit report.xml'],
  ]) {
    terminal.press(`${typed}\t`);
    await expect(terminal.shows(completed.trimEnd())).resolves.toBeUndefined();
  }
});
