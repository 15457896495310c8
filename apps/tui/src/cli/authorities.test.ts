import { scratchFolder } from '@parapet/testkit/scratch';
import { issueAuthority } from '@parapet/testkit/web-target-certificates';
import { X509Certificate } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { readAuthorities } from './authorities';

const [{ pem }, second] = await Promise.all([issueAuthority('One'), issueAuthority('Two')]);

function read(content) {
  const file = join(scratchFolder(), 'ca.pem');
  writeFileSync(file, content);
  return readAuthorities(file);
}

it.each([
  ['as it is', pem],
  ['with a BOM and CRLF', `\ufeff${pem.replaceAll('\n', '\r\n')}`],
  ['in UTF-16', Buffer.from(`\ufeff${pem}`, 'utf16le')],
  ['in big-endian UTF-16', Buffer.from(`\ufeff${pem}`, 'utf16le').swap16()],
  ['below a description, with no last line end', `subject=CN=One\n${pem.trim()}`],
  ['in DER', new X509Certificate(pem).raw],
])('reads a certificate %s', (_, content) => expect(read(content)).toBe(pem));

it('keeps each certificate of a bundle', () => {
  expect(read(pem + second.pem)).toBe(pem + second.pem);
});

it.each([
  ['holds no certificate', ''],
  ['holds no certificate', '<html>Sign in</html>'],
  ['is damaged', pem + second.pem.slice(0, 200)],
  ['larger than the limit', 'x'.repeat(2_000_001)],
])('refuses a file, saying "%s"', (cause, content) => expect(() => read(content)).toThrow(cause));

it('names a file that is missing, and refuses a folder', () => {
  const folder = scratchFolder();
  expect(() => readAuthorities(join(folder, 'ca.pem'))).toThrow(/ca\.pem: no such file/);
  expect(() => readAuthorities(folder)).toThrow('it is not a file');
});
