import { api } from '@parapet/core';
import { useServer } from '@parapet/testkit';
import { newPerson } from '@parapet/testkit/people';
import { scratchFolder } from '@parapet/testkit/scratch';
import { programInTerminal } from '@parapet/testkit/terminal';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';

const server = useServer();
const ADDRESSES = ['203.0.113.1', '203.0.113.2', '203.0.113.3'];
const ESC = '\x1b';

// Like a real editor it needs the terminal, and takes what is typed there.
const EDITOR = `test -t 0 || exit 1
printf 'Editing: '; read -r typed
printf '%s\\r\\n\\r\\nSecond paragraph\\r\\n' "$typed" > "$1"`;

function folderWithEvidence() {
  const folder = scratchFolder();
  const events = ADDRESSES.map((address) =>
    JSON.stringify({
      '@timestamp': new Date(),
      'source.ip': address,
      message: `Visit from ${address}`,
    }),
  );
  writeFileSync(join(folder, 'visits.jsonl'), events.join('\n'));
  writeFileSync(join(folder, 'bad addresses.txt'), ADDRESSES.join('\n'));
  writeFileSync(join(folder, 'editor.sh'), EDITOR);
  return folder;
}

it('works a whole triage in a real terminal, from the import to the case note', async () => {
  const { client } = await newPerson(server.client, { name: 'ann' });
  const terminal = programInTerminal([], {
    cwd: folderWithEvidence(),
    env: {
      PARAPET_SERVER: client.server,
      PARAPET_TOKEN: client.options.token,
      EDITOR: 'sh editor.sh',
    },
  });
  onTestFinished(() => terminal.close());
  const step = (keys, wanted) => {
    terminal.press(keys);
    return terminal.shows(wanted);
  };

  await terminal.shows('● live');
  await step('Ivis\t\r', 'Imported 1 file: 3 records, 0 alerts');
  await step('Ibad\t\r', 'Imported 1 file: 3 records, 3 alerts');
  await step('2', /Alerts: unclosed.*1 of 3/s);
  await step('/source:203.0.113.1\r', '1 of 1');
  await step('a', /│ › .*Ack.*│/);
  await step('A\r', 'Assigned to ann');

  await step('P\rh', /1 of 1.*observable:.*Visit from 203\.0\.113\.1/s);
  await step(ESC, /Alerts: unclosed.*source:203\.0\.113\.1/s);
  await step('E\rA known scanner came in\r', /Opened .*#1/);

  await step('/\x7f2\r', /1 of 1.*113\.2.*113\[?\.\]?2/s);
  await step('cb', 'Closed as');
  await step('/\x7f3\r', /1 of 1.*113\.3.*113\[?\.\]?3/s);
  await step('sOur own scanner\r', 'It would have hidden 1');
  await step('\r', 'Suppressed until');

  await step(':cases\r', /Cases: unclosed.*A known scanner came in/s);
  await step('N', 'Editing:');
  expect(terminal.emulator.buffer.active.type).toBe('normal');
  await step('Blocked at the edge\r', 'Added the note');

  terminal.press('\x1b[200~qqq\x1b[201~');
  await step('\r', /Case .*Severity/s);
  terminal.press('q');
  expect(await terminal.ended).toMatchObject({ exitCode: 0 });
  expect(terminal.emulator.buffer.active.type).toBe('normal');
  expect(terminal.emulator.modes.bracketedPasteMode).toBe(false);

  const [{ id }] = await client.all(api.cases.list);
  expect(
    await client.all(api.alerts.list, { query: { status: 'all', sort: 'source' } }),
  ).toMatchObject([
    { status: 'acknowledged', assignee: 'ann', caseId: id },
    { status: 'closed', verdict: 'benign' },
    { status: 'closed', suppressionId: expect.any(String) },
  ]);
  expect(JSON.stringify(await client.call(api.cases.timeline, { params: { id } }))).toContain(
    String.raw`"Blocked at the edge\n\nSecond paragraph"`,
  );
}, 120_000);
