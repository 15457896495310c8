import { ruleKindOf } from '@parapet/core';
import { describe, expect, it } from 'vitest';
import { BUILT_IN_YARA, builtInYaraRules } from '../built-in-rules';
import { parseYara } from './parse';
import { YaraScanner } from './scanner';

function scan(rules, content, path?) {
  const scanner = new YaraScanner(rules);
  const matches = scanner.scan(Buffer.from(content), path);
  scanner.close();
  return matches;
}
const matching = (text, content, path?) =>
  scan(parseYara(text).rules, content, path)
    .map(({ rule }) => rule)
    .sort();
const places = (text) => parseYara(text).problems.map(({ line, column }) => `${line}:${column}`);
const word = (name, more = '') =>
  `rule ${name} { strings: $a = "${name}" condition: $a ${more} }\n`;

describe('reading', () => {
  it('keeps a lone rule as it was written, and reads its facts', () => {
    const text = `// Ours\nimport "math"\n\nrule Odd : a T1059_001 {
  meta: author = "Ann \\"A\\"" score = 55 reference = "page 3" description = "rule x { }"
  strings: $a = /}"rule y/ $b = { 7D /* } */ 00 } // rule z {
  condition: any of them
} // The end\n`;
    const { rules, problems } = parseYara(text);
    expect(problems).toEqual([]);
    expect(rules).toMatchObject([
      {
        id: 'yara-Odd',
        text,
        line: 4,
        author: 'Ann "A"',
        severity: 'medium',
        tags: ['a', 'T1059_001'],
        techniques: ['T1059.001'],
        references: ['page 3'],
      },
    ]);
    expect(parseYara(`\uFEFF${text.replaceAll('\n', '\r\n')}`).rules).toEqual(rules);
  });

  it('points at an error by line and column, and keeps the other rules', () => {
    const text = `${word('a')}rule b {\n  strings: $a = "é😀" condition: $a and nope\n}\n${word('c', 'and b')}${word('d')}`;
    const { rules, problems } = parseYara(text);
    expect(rules.map(({ name }) => name)).toEqual(['a', 'd']);
    expect(problems).toMatchObject([
      { line: 3, column: 41, title: 'b', message: expect.stringMatching(/^Unknown .*`nope`/) },
      { line: 5, column: 1, message: 'It needs the rule b, which does not compile' },
    ]);
  });

  it('refuses what is no rule, unclosed, repeated or included', () => {
    expect(places(`${word('a')}oops\n${word('b')}`)).toEqual(['2:1']);
    expect(places(`${word('a')}/* open`)).toEqual(['2:1']);
    expect(places(word('a') + word('a'))).toEqual(['2:1']);
    expect(places(`include "b.yar"\n${word('a')}`)).toEqual(['1:1']);
    expect(places(`private ${word('a')}`)).toEqual(['1:1']);
    expect(places('rule')).toHaveLength(1);
    const unclosed = parseYara(`rule a { condition: true\n${word('b')}`);
    expect(unclosed).toMatchObject({ rules: [{ name: 'b' }], problems: [{ title: 'a' }] });
  });

  it('loses only the rules that use a module which the engine lacks', () => {
    const text = `import "magic"\n${word('a')}${word('b', 'and magic.type() == "x"')}`;
    expect(parseYara(text)).toMatchObject({
      rules: [{ name: 'a' }],
      problems: [{ title: 'b', message: expect.stringContaining('`magic`') }],
    });
  });

  it('gives each rule what it needs, from any file, so that its text reads the same again', () => {
    const { rules, problems } = parseYara([
      { name: 'a.yar', text: `include "b.yar"\n${word('top', 'and base')}${word('other')}` },
      { name: 'b.yar', text: `import "math"\n${word('base', 'and math.max(1, 2) == 2')}` },
    ]);
    expect(problems).toEqual([]);
    for (const { name, text } of rules)
      expect(parseYara(text)).toMatchObject({ rules: [{ name, text }], problems: [] });
    expect(scan(rules.slice(0, 1), 'top base')).toMatchObject([{ rule: 'top' }]);
    expect(scan(rules.slice(0, 1), 'top')).toEqual([]);
  });

  it('outlives a rule that crashes the compiler, as does a scanner made before', () => {
    const scanner = new YaraScanner(parseYara(word('a')).rules);
    const deep = `rule deep { condition: ${'not '.repeat(20_000)}true }\n`;
    expect(parseYara(word('b') + deep + word('c'))).toMatchObject({
      rules: [{ name: 'b' }, { name: 'c' }],
      problems: [{ line: 2, title: 'deep', message: expect.stringContaining('nested') }],
    });
    expect(scanner.scan(Buffer.from('a'))).toMatchObject([{ rule: 'a' }]);
    scanner.close();
  });

  it('tells YARA from Sigma', () => {
    const texts = ['/* a */\n// b\nprivate rule a', 'import "pe"', 'title: rule a', 'rule : a'];
    expect(texts.map(ruleKindOf)).toEqual(['yara', 'yara', 'sigma', 'sigma']);
  });
});

describe('scanning', () => {
  it('gives the first offsets of each pattern, counts all, and hides private ones', () => {
    const text = 'rule a { strings: $a = "ab" wide $b = "z" private condition: #a == 30 and $b }';
    const [match] = scan(parseYara(text).rules, `z${'a\0b\0'.repeat(30)}`);
    expect(match).toMatchObject({ rule: 'a', ruleId: 'yara-a', severity: 'high' });
    expect(match.patterns).toHaveLength(20);
    expect(match.patterns[1]).toEqual({ name: '$a', offset: 5, length: 4 });
  });

  it('holds a global rule over its own file only', () => {
    const { rules } = parseYara([
      { name: 'a', text: `${word('one')}${word('two')}private global ${word('gate')}` },
      { name: 'b', text: word('free') },
    ]);
    expect(scan(rules, 'one free')).toMatchObject([{ rule: 'free' }]);
    expect(scan(rules, 'one gate')).toMatchObject([{ rule: 'one' }]);
  });

  it("knows the file's name", () => {
    const named = 'rule a { condition: filename == "x.PHP" and extension == ".php" }';
    expect([matching(named, '', 'www/x.PHP'), matching(named, '')]).toEqual([['a'], []]);
  });
});

describe('the built-in rules', () => {
  // Only the words that the rules look for: none of these does anything.
  const MARKERS = {
    Antivirus_Test_File: `${'X5O!P%@AP'.padEnd(28)}EICAR-STANDARD-ANTIVIRUS-TEST-FILE`,
    Program_Packed_With_UPX: programWithSection('UPX1'),
    Program_Encoded_As_Base64: 'TVqQAAMAAAAEAAAA FromBase64String',
    Page_Smuggles_Download: '<html> atob( new Blob( .click() .download = "a.iso"',
    PHP_Runs_Request: 'not <?php but words: system($_GET[',
    Script_Opens_Reverse_Shell: '#!words\n# sh -i >& /dev/tcp/',
    Destroys_Windows_Recovery: 'delete shadows /all, recoveryenabled no',
    Ransom_Note: 'The files are encrypted. To decrypt: example.onion',
    Credential_Dumper_Commands: 'sekurlsa::pth lsadump::sam privilege::debug',
    Coin_Miner: 'stratum+tcp:// donate-level',
  };

  function programWithSection(name) {
    const bytes = Buffer.alloc(1024);
    bytes.write('MZ');
    bytes.writeUInt32LE(64, 60);
    bytes.write('PE\0\0\x4c\x01\x01', 64, 'latin1');
    bytes.writeUInt16LE(224, 84);
    bytes.writeUInt16LE(0x10b, 88);
    bytes.write(name, 88 + 224);
    return bytes;
  }

  it('compile, and each matches its own marker and no other', () => {
    expect(parseYara(BUILT_IN_YARA).problems).toEqual([]);
    const scanner = new YaraScanner(builtInYaraRules());
    const found = (content) => scanner.scan(Buffer.from(content)).map(({ rule }) => rule);
    for (const { name } of scanner.rules) expect(found(MARKERS[name])).toEqual([name]);
    expect(found(programWithSection('.text'))).toEqual([]);
    scanner.close();
  });
});
