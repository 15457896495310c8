import { createHash } from 'node:crypto';
import { deflateSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import {
  compoundFile,
  encodedPowerShell,
  oldWordFile,
  ooxmlFile,
  relationshipsXml,
  rtfFile,
  vbaProject,
  wordFile,
} from '../making';
import { bytesOf, u16, u32, wide } from '../making/fields';
import { Allowance } from '../reading';
import { FETCH_AND_RUN, NOTE, triage } from '../triage.fixture';
import { unpackVba } from './vba-project';

const sub = (name, ...lines) => ({ Main: [`Sub ${name}()`, ...lines, 'End Sub'].join('\n') });
const GREETING = sub('AutoOpen', 'MsgBox "https://docs.firm.example/help"');

describe.each([
  ['a.docm', wordFile],
  ['a.doc', oldWordFile],
])('macros in %s', (name, make) => {
  it('shows the source, what runs by itself and its indicators', async () => {
    const found = await triage(name, make({ macros: GREETING }));
    expect(found.text('office.macros')).toContain(GREETING.Main);
    expect(found.rows('office.modules')).toEqual([['Main', 3, 'AutoOpen']]);
    expect(found.values).toContain('https://docs.firm.example/help');
    expect([found.verdict, found.reasons]).toEqual(['clean', ['office.macro low']]);
  });

  it.each([
    ['clean', 'opens a folder on a click', sub('Show', 'Shell "explorer.exe C:\\Reports"')],
    ['clean', 'only remarks on Shell', sub('AutoOpen', '\' Shell "cmd /c echo" is banned', 'Beep')],
    ['clean', 'fetches rates', sub('AutoOpen', 'Set cmd = CreateObject("MSXML2.XMLHTTP")')],
    [
      'suspicious',
      'fetches rates and opens a folder',
      sub('AutoOpen', 'Set h = CreateObject("MSXML2.XMLHTTP")', 'Shell "explorer.exe"'),
    ],
    [
      'suspicious',
      'starts a program on opening',
      sub('Document_Open', 'Shell "cmd /c echo marker"'),
    ],
    [
      'suspicious',
      'runs encoded PowerShell on a click',
      sub('Go', `Shell "${encodedPowerShell('echo marker')}"`),
    ],
    [
      'malicious',
      'runs encoded PowerShell on opening',
      sub('AutoOpen', `Shell "${encodedPowerShell('echo marker')}"`),
    ],
    [
      'malicious',
      'runs a download, in split words',
      sub(
        'AutoOpen',
        `Shell "powershell ${FETCH_AND_RUN.replace('iex', 'i" & Chr(101) & _\n "x')}"`,
      ),
    ],
    [
      'suspicious',
      'downloads a report and shows it',
      sub(
        'AutoOpen',
        'Declare Function URLDownloadToFileA Lib "urlmon.dll" ()',
        'Shell "notepad report.txt"',
      ),
    ],
    [
      'malicious',
      'saves a download as a program and starts it',
      sub(
        'AutoOpen',
        'p = Environ("TEMP") & "marker.exe"',
        'URLDownloadToFile marker, p',
        'Shell p',
      ),
    ],
  ])('is %s when one %s', async (verdict, _, macros) => {
    expect((await triage(name, make({ macros }))).verdict).toBe(verdict);
  });
});

describe.each([
  ['a.docx', wordFile],
  ['a.doc', oldWordFile],
  ['a.rtf', rtfFile],
])('%s', (name, make) => {
  it('is clean as a letter with a link', async () => {
    const field = 'HYPERLINK "https://firm.example/terms"';
    const found = await triage(name, make({ text: 'Dear all, DDE is over', field }));
    expect([found.verdict, found.reasons]).toEqual(['clean', []]);
    expect(found.rows('office.references')).toEqual([['hyperlink', 'https://firm.example/terms']]);
  });

  it.each([
    ['https://files.invalid/a.dotm', ['office.remote-template medium']],
    ['\\\\203.0.113.9@80\\a.dotm', ['office.remote-template medium']],
    ['file:///C:\\Users\\a\\Normal.dotm', []],
    ['file:///\\\\files\\templates\\a.dotx', []],
    ['http://10.1.2.3/a.dotx', []],
    ['https://firm.sharepoint.com/a.dotx', []],
  ])('weighs the template %s', async (template, reasons) => {
    const found = await triage(name, make({ template }));
    expect([found.reasons, found.rows('office.references')]).toEqual([
      reasons,
      [['attachedTemplate', template]],
    ]);
  });

  it.each([
    ['DDEAUTO cmd.exe "/c echo marker"', 'office.dde high'],
    ['DDEAUTO Excel "PowerShell courses.xls" "R1C1"', 'office.dde low'],
  ])('weighs the field %s', async (field, reason) => {
    expect((await triage(name, make({ field }))).reasons).toEqual([reason]);
  });

  it('hands on an embedded file, and flags one that Windows would run', async () => {
    const plain = await triage(name, make({ embedded: NOTE }));
    expect(plain.files.at(-1)).toMatchObject({ name: NOTE.name, size: NOTE.bytes.length });
    expect(plain.verdict).toBe('clean');
    const script = await triage(name, make({ embedded: { ...NOTE, name: 'note.vbs' } }));
    expect(script.reasons).toEqual(['document.embedded-program medium']);
  });

  it('is never clean when cut short', async () => {
    const whole = make({ text: 'a'.repeat(5000), embedded: NOTE });
    expect((await triage(name, whole.subarray(0, whole.length * 0.6))).verdict).toBe(
      'inconclusive',
    );
  });
});

it('unpacks a macro whose tokens point back at what it has written', () => {
  const packed = bytesOf([1], u16(0xb005), [0b1000], 'abc', u16(0x2004));
  expect(unpackVba(packed, new Allowance()).toString()).toBe('abcabcabca');
});

it('finds macros under any name of part, and across chunks', async () => {
  const macros = sub('AutoOpen', ...Array(900).fill('Beep'), 'Shell "notepad"');
  const file = ooxmlFile({ 'word/document.xml': '<a/>', 'word/logo.png': vbaProject(macros) });
  expect((await triage('a.docx', file)).reasons).toEqual(['office.macro medium']);
});

it('reads the formulas of an Excel 4 sheet, and the DDE links of a workbook', async () => {
  const found = await triage(
    'a.xlsm',
    ooxmlFile({
      'xl/workbook.xml':
        '<workbook><sheet state="veryHidden" r:id="rId1"/><definedName name="_xlnm.Auto_Open"/></workbook>',
      'xl/_rels/workbook.xml.rels': relationshipsXml([['xlMacrosheet', 'm.xml']]),
      'xl/m.xml': '<xm:macrosheet><c><f>EXEC(&quot;notepad&quot;)</f></c></xm:macrosheet>',
      'xl/link.xml': '<externalLink><ddeLink ddeService="Prices" ddeTopic="EUR"/></externalLink>',
    }),
  );
  expect(found.text('office.formulas')).toBe('EXEC("notepad")');
  expect(found.files[0].reasons.map(({ message }) => message)).toEqual([
    'An Excel 4 macro sheet (m.xml) is hidden and runs by itself and calls other programs.',
    'A DDE link calls another program: Prices EUR',
  ]);
});

const record = (id, ...parts) => bytesOf(u16(id), u16(bytesOf(...parts).length), ...parts);

it('says that the Excel 4 formulas of an old workbook are unread', async () => {
  const Workbook = bytesOf(
    record(0x85, u32(0), [2, 1, 1, 0], 'M'),
    record(0x1ae, u16(0), u16(10), [0], 'cmd\x03/c dir'),
  );
  const found = await triage('a.xls', compoundFile({ Workbook }));
  expect(found.reasons).toEqual(['office.macro-sheet medium', 'office.dde high']);
  expect(found.stopped).toEqual([expect.stringMatching(/^partial: Excel 4/)]);
});

it.each([
  ['a.docx', { EncryptedPackage: Buffer.alloc(64), EncryptionInfo: Buffer.alloc(8) }],
  ['a.xls', { Workbook: record(0x2f, u16(1)) }],
  ['a.doc', { WordDocument: bytesOf(Buffer.alloc(10), u16(0x100)) }],
])('calls an encrypted %s inconclusive', async (name, streams) => {
  const found = await triage(name, compoundFile(streams));
  expect([found.verdict, found.stopped]).toEqual([
    'inconclusive',
    ['blocked: The document is encrypted.'],
  ]);
});

it('finds the macros of a presentation, and of a document saved as XML', async () => {
  const packed = deflateSync(vbaProject(GREETING));
  const slides = bytesOf(u16(0x10), u16(0x1011), u32(packed.length + 4), u32(0), packed);
  const wrapped = bytesOf('ActiveMime', Buffer.alloc(40), packed).toString('base64');
  for (const file of [
    compoundFile({ 'PowerPoint Document': slides }),
    `<w:wordDocument><w:binData>${wrapped}</w:binData></w:wordDocument>`,
  ])
    expect((await triage('a', file)).text('office.macros')).toContain(GREETING.Main);
});

it('flags a command in a cell of a CSV file, and no sum', async () => {
  expect((await triage('a.csv', "a,=cmd|'/c echo marker'!A0\n")).reasons).toEqual([
    'office.dde-cell medium',
  ]);
  expect((await triage('a.csv', "a,=SUM(A1:A2),-5,=Prices|'EUR'!Bid\n")).reasons).toEqual([]);
});

it('reads an RTF object through the groups and raw bytes that break up its hex', async () => {
  const moniker = bytesOf(
    Buffer.from('e0c9ea79f9bace118c8200aa004ba90b', 'hex'),
    u32(0),
    wide('https://files.invalid/a\0'),
  );
  const inner = compoundFile({ '\x01Ole': moniker });
  const hex = bytesOf(u32(2), u32(2), 'L\0', u32(0), u32(0), u32(inner.length), inner).toString(
    'hex',
  );
  const file = `{\\rt{\\object\\objupdate{\\*\\objdata 01{\\*\\junk ff}05\\bin2 \0\0${hex}}}}`;
  expect((await triage('a.rtf', file)).reasons).toEqual([
    'rtf.object-update medium',
    'office.remote-object medium',
  ]);
});

it('refuses sectors that form a loop', async () => {
  const file = oldWordFile({});
  const directory = file.readUInt32LE(48);
  file.writeUInt32LE(directory, 512 * (1 + file.readUInt32LE(76)) + directory * 4);
  expect((await triage('a.doc', file)).stopped).toEqual([expect.stringContaining('form a loop')]);
});

it('leaves out a part that is too large, and reads the rest', async () => {
  // Text that packs badly, as a zip may claim only about a thousand times its packed size.
  const text = createHash('shake128', { outputLength: 140_000 }).digest('base64');
  const file = wordFile({ text, template: 'https://files.invalid/a.dotm' });
  file.writeUInt32LE(130e6, file.lastIndexOf('word/document.xml') - 46 + 24);
  const found = await triage('a.docx', file);
  expect(found.stopped).toEqual([
    expect.stringMatching(/^partial: word\/document.xml: It unpacks/),
  ]);
  expect(found.reasons).toEqual(['office.remote-template medium']);
});
