import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { globSync } from 'tinyglobby';
import { afterEach, expect, it, vi } from 'vitest';
import { DARK, LIGHT, scan } from '../sign-in/testdata/camera';
import { setAscii, spelled, wantsAscii } from './ascii';
import { fit, span } from './line';
import { paint, plain } from './paint';
import { qrLines } from './qr-code';

const LINK = 'https://soc.example.com/approve#Zx9-Qw3_Er7Ty1Ui5Op0As';

afterEach(() => {
  setAscii(false);
  vi.unstubAllEnvs();
});

it.each([
  [{ LANG: 'en_GB.UTF-8' }, false],
  [{ LANG: 'de_DE.utf8' }, false],
  [{}, false],
  [{ LANG: 'de_DE.ISO-8859-1' }, true],
  [{ LANG: 'en_GB.UTF-8', LC_ALL: 'C' }, true],
  [{ LANG: 'C', LC_ALL: '', LC_CTYPE: 'UTF-8' }, false],
  [{ LANG: 'C', PARAPET_ASCII: '0' }, false],
  [{ LANG: 'en_GB.UTF-8', PARAPET_ASCII: '1' }, true],
])('under %o, a terminal wants ASCII: %s', (env, wanted) => {
  expect(wantsAscii({ env, isTerminal: true })).toBe(wanted);
});

it('leaves the locale out of it with no terminal, and puts the flag first', () => {
  expect(wantsAscii({ env: { LANG: 'C' }, isTerminal: false })).toBe(false);
  expect(wantsAscii({ flag: true, env: { PARAPET_ASCII: '0' }, isTerminal: false })).toBe(true);
});

it('spells out letters, a Cyrillic lookalike among them, and still fits its columns', () => {
  setAscii(true);
  expect(plain([span('✓ p\u0430ypal…')])).toBe('+ p\\u0430ypal...');
  expect(plain(fit([span('Zürich')], 9))).toBe('Z\\u00fcr~');
});

it('has a stand-in for every sign that the console and the CLI draw with', () => {
  setAscii(true);
  const ignore = ['**/*.test.*', '**/testdata/**'];
  const files = globSync('**/*.{ts,tsx}', {
    cwd: dirname(import.meta.dirname),
    absolute: true,
    ignore,
  });
  const signs = new Set(
    files.flatMap((file) => readFileSync(file, 'utf8').match(/[^\0-~]/gu) ?? []),
  );
  expect(signs).toContain('╭');
  expect([...signs].filter((sign) => spelled(sign).startsWith('\\'))).toEqual([]);
});

it('draws a QR code that scans, with sixteen colours too', () => {
  setAscii(true);
  for (const [name, value] of Object.entries({ FORCE_COLOR: '1', NO_COLOR: undefined })) {
    vi.stubEnv(name, value);
  }
  const painted = qrLines(LINK, 2, true).map(paint).join('\n');
  expect(painted).not.toMatch(/[^\0-~]|8;5;/);
  expect([scan(painted, DARK), scan(painted, LIGHT)]).toEqual([LINK, LINK]);
});
