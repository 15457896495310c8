import { readFileSync } from 'node:fs';
import { detailSchema } from '@parapet/core';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { DamagedFile } from '../../text/read-report';
import { DOCUMENT_ANALYSERS } from '.';
import {
  emlFile,
  encodedPowerShell,
  msgFile,
  oldWordFile,
  pdfFile,
  rtfFile,
  shortcutFile,
  wordFile,
} from './making';
import { NOTE } from './triage.fixture';

const RUNS = process.env.PARAPET_DEEP ? 30_000 : 250;

const command = encodedPowerShell('echo marker');
const link = 'https://a.example/';
const document = {
  macros: { Main: `Sub AutoOpen()\nShell "${command}"` },
  template: link,
  field: 'DDE a b',
  embedded: NOTE,
};
const mail = {
  from: 'A <a@a.example>',
  subject: 'A',
  headers: [
    'Received: from a ([192.0.2.1]) by b; 5 Jan 2026 09:00 +0000',
    'Authentication-Results: b; dmarc=fail',
  ],
  html: `<a href="${link}">b.example</a>`,
  attachments: [NOTE],
};
const encrypted = (name) => readFileSync(new URL(`pdf/testdata/${name}.pdf`, import.meta.url));
const SEEDS = [
  ['ole', oldWordFile(document)],
  ['ooxml', wordFile(document)],
  ['rtf', rtfFile(document)],
  ['pdf', pdfFile({ link, script: 'a()', attachment: NOTE })],
  ['pdf', encrypted('aes-128')],
  ['pdf', encrypted('rc4-40')],
  ['lnk', shortcutFile({ target: 'C:\\a.exe', arguments: command, icon: 'a.pdf' })],
  ['script', Buffer.from(command)],
  ['html', Buffer.from(`${mail.html}<script>${command}</script>`)],
  ['eml', emlFile(mail)],
  ['msg', msgFile(mail)],
] as const;

const edits = fc.array(
  fc.tuple(
    fc.noBias(fc.nat()),
    fc.oneof(fc.nat(255), fc.constantFrom(0, 1, 0x28, 0x3c, 0x7f, 0xff)),
  ),
  { minLength: 1, maxLength: 12 },
);

it('mutated files give sound details or a named refusal', { timeout: RUNS * 50 }, async () => {
  const notes = {
    detail: (detail) => detailSchema.parse(detail),
    reason: ({ message }) => expect(message.length).toBeLessThan(600),
    child: ({ bytes }) => expect(bytes.length).toBeLessThan(100_000),
    text() {},
    stoppedShort() {},
  };
  const property = fc.asyncProperty(
    fc.constantFrom(...SEEDS.keys()),
    edits,
    fc.noBias(fc.nat(40_000)),
    async (seed, changes, length) => {
      const [type, original] = SEEDS[seed];
      const bytes = Buffer.from(original);
      for (const [place, value] of changes) bytes[place % bytes.length] = value;
      const analyser = DOCUMENT_ANALYSERS.find(({ types }) => types.includes(type));
      try {
        await analyser.analyse({ name: 'a', bytes: bytes.subarray(0, length) }, notes);
      } catch (error) {
        if (!(error instanceof DamagedFile)) throw error;
      }
    },
  );
  await fc.assert(property, { seed: 9, numRuns: RUNS });
});
