import { importText, PROGRAM, scratchFolder, useServer } from '@parapet/testkit';
import { describeLacking } from '@parapet/testkit/requirement';
import { runInTerminal } from '@parapet/testkit/terminal';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';

// No joined emoji: tmux and this emulator disagree on those between themselves.
const LINES = ['東京の店 wide', '🙂 🇳🇴 ⚠️ emoji', 'e\u0301\xad marks'];

const hasTmux = !spawnSync('tmux', ['-V']).error;
if (!hasTmux) {
  const fatal = process.env.CI === 'true';
  describeLacking('The console in tmux', 'tmux: apt-get install tmux', { fatal });
}

describe.runIf(hasTmux)('The console in tmux', () => {
  const server = useServer();

  it('keeps its borders in line around wide characters, and follows a resize', async () => {
    const { client } = server;
    const log = LINES.map((message) => JSON.stringify({ message })).join('\n');
    await importText(client, 'app.jsonl', log);
    const own = ['-S', join(scratchFolder(), 'tmux'), '-f', '/dev/null'];
    const command = ['new-session', process.execPath, PROGRAM, 'console', 'hunt'];
    const env = { PARAPET_SERVER: client.server, PARAPET_TOKEN: client.options.token };
    const terminal = runInTerminal('tmux', [...own, ...command], { env, rows: 25 });
    onTestFinished(async () => {
      spawnSync('tmux', [...own, 'kill-server']);
      await terminal.close();
    });
    const lastColumn = () => {
      const { buffer, cols } = terminal.emulator;
      const rows = terminal.screen().split('\n');
      return ['wide', 'emoji', 'marks']
        .map((word) => buffer.active.getLine(rows.findIndex((row) => row.includes(word))))
        .map((row) => row?.getCell(cols - 1).getChars());
    };

    await terminal.shows('emoji');
    await expect.poll(lastColumn).toEqual(['│', '│', '│']);
    terminal.resize(120, 30);
    await terminal.shows(/╰─{118}╯/);
    await expect.poll(lastColumn).toEqual(['│', '│', '│']);
    terminal.press('q');
    expect(await terminal.ended).toMatchObject({ exitCode: 0 });
  });
});
