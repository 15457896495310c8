import { readFileSync, readdirSync } from 'node:fs';
import { scratchFolder } from '@parapet/testkit/scratch';
import { afterEach, expect, it, vi } from 'vitest';
import { editInEditor } from './external-editor';

afterEach(() => void vi.unstubAllEnvs());

function editWith(script: string) {
  const folder = scratchFolder();
  vi.stubEnv('TMPDIR', folder);
  vi.stubEnv('VISUAL', `edit() { ${script}; }; edit`);
  return { edited: editInEditor('Draft'), left: () => readdirSync(folder) };
}

it.each([
  ['as it was given', 'echo more >> "$1"', 'Draft\nmore'],
  ['with a BOM and CRLF', String.raw`printf '\357\273\277a\r\nb\r\n' > "$1"`, 'a\nb'],
  ['in UTF-16', String.raw`printf '\377\376a\000\n\000b\000' > "$1"`, 'a\nb'],
  ['emptied', ': > "$1"', ''],
])('takes a text that was saved %s, and leaves no file', async (_name, script, expected) => {
  const { edited, left } = editWith(script);
  expect(await edited).toBe(expected);
  expect(left()).toEqual([]);
});

it('says where the text is when the editor fails after saving', async () => {
  const { message } = await editWith('echo Findings > "$1"; return 1').edited.catch(
    (error) => error,
  );
  const [, file] = /status 1\. What you wrote is in (.+)$/.exec(message);
  expect(readFileSync(file, 'utf8')).toBe('Findings\n');
});
