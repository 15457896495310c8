import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { pdfFile, pdfOfObjects, pdfStream, pdfString } from '../making';
import { bytesOf } from '../making/fields';
import { FETCH_AND_RUN, NOTE, triage } from '../triage.fixture';

const SCRIPT = 'app.alert("marker")';
const withCatalogue = (entries, ...objects) =>
  pdfOfObjects([`<< /Type /Catalog ${entries} >>`, ...objects]);

it('calls an invoice with a link and an attachment clean', async () => {
  const link = 'https://firm.example/pay?(1)';
  const found = await triage(
    'a.pdf',
    pdfFile({ text: '/JavaScript /Launch', link, attachment: NOTE }),
  );
  expect([found.verdict, found.reasons, found.names]).toEqual(['clean', [], [NOTE.name]]);
  expect(found.rows('pdf.actions')).toEqual([['URI', false, link]]);
  expect(found.facts('pdf.properties')).toMatchObject({ Version: '1.7', Pages: 1 });
});

it('shows a compressed script that runs on opening', async () => {
  const found = await triage('a.pdf', pdfFile({ script: SCRIPT }));
  expect([found.reasons, found.text('pdf.scripts')]).toEqual([['pdf.javascript medium'], SCRIPT]);
});

it.each([
  [
    'a field that formats itself',
    '/A << /AA << /F << /JS (AFDate_Format\\(1\\)) >> >> >>',
    ['pdf.javascript low'],
  ],
  [
    'a ticket that prints itself',
    '/OpenAction << /JS (this.print(true);) >>',
    ['pdf.javascript low'],
  ],
  ['a first page to show', '/OpenAction [3 0 R /Fit]', []],
  [
    'a link to the next manual',
    '/A << /S /Launch /F (PowerShell part 2.pdf) >>',
    ['pdf.launch low'],
  ],
  [
    'escaped names',
    '/Open#41ction << /S /GoTo /Next [<< /#4aS <6128 29> >>] >>',
    ['pdf.javascript medium'],
  ],
  [
    'a visit on opening',
    '/AA << /O << /S /URI /URI (https://a.invalid) >> >>',
    ['pdf.calls-out medium'],
  ],
  ['a program on a click', '/A << /S /Launch /F << /F (setup.exe) >> >>', ['pdf.launch medium']],
  [
    'a command on opening',
    '/OpenAction << /S /Launch /Win << /F (cmd.exe) /P (/c echo) >> >>',
    ['pdf.launch high'],
  ],
  [
    'a download on a click',
    `/A << /S /Launch /Win << /F (powershell) /P ${pdfString(FETCH_AND_RUN)} >> >>`,
    ['pdf.launch medium', 'command.runs-download high'],
  ],
])('weighs %s', async (_, entries, reasons) => {
  const found = await triage('a.pdf', withCatalogue(entries));
  expect([found.reasons, found.stopped]).toEqual([reasons, []]);
});

it('is malicious when a script opens an attached program', async () => {
  const script = 'this.exportDataObject({ cName: "a", nLaunch: 2 })';
  const file = pdfFile({ script, attachment: { ...NOTE, name: 'a.bat' } });
  expect((await triage('a.pdf', file)).verdict).toBe('malicious');
});

it.each([
  [
    'an object stream',
    '/OpenAction 9 0 R',
    pdfStream('9 0 << /JS (go) >>', '/Type /ObjStm /N 1 /First 4'),
  ],
  [
    'two filters',
    '/A << /JS 2 0 R >>',
    '<< /Filter [/AHx /A85] >>\nstream\n42355b7e3e>\nendstream',
  ],
  [
    'an XFA form',
    '/AcroForm << /XFA [(template) 2 0 R] >>',
    pdfStream('<a><script>go</script></a>'),
  ],
])('finds a script behind %s', async (_, entries, object) => {
  const found = await triage('a.pdf', withCatalogue(entries, object));
  expect(found.text('pdf.scripts')?.trim()).toBe('go');
});

it('finds a script that a later revision replaced', async () => {
  const file = bytesOf(withCatalogue('', '<< /JS (go) >>'), '2 0 obj null endobj\n%%EOF');
  expect((await triage('a.pdf', file)).text('pdf.scripts')).toBe('go');
});

// qpdf encrypted these, from pdfFile({ script: SCRIPT, link }).
const encrypted = (name) => readFileSync(new URL(`testdata/${name}.pdf`, import.meta.url));

it.each(['rc4-40', 'rc4-128', 'aes-128', 'aes-256'])('opens %s with no password', async (name) => {
  const found = await triage('a.pdf', encrypted(name));
  expect([found.text('pdf.scripts'), found.stopped]).toEqual([SCRIPT, []]);
  expect(found.values).toContain('https://firm.example/pay');
});

it.each([
  ['needs a password', encrypted('locked')],
  ['cut short', pdfFile({ text: 'a' }).subarray(0, 400)],
  [
    'LZWDecode',
    withCatalogue('/A << /JS 2 0 R >>', '<< /Filter /LZWDecode >>\nstream\nx\nendstream'),
  ],
  ['nested too deeply', withCatalogue(`/A ${'['.repeat(5000)}`)],
  ['never closes', withCatalogue('/A (')],
])('is inconclusive, and says "%s"', async (words, file) => {
  const found = await triage('a.pdf', file);
  expect([found.verdict, found.stopped]).toEqual([
    'inconclusive',
    [expect.stringContaining(words)],
  ]);
});
