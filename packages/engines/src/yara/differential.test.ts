import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describeLacking } from '@parapet/testkit/requirement';
import { scratchFolder } from '@parapet/testkit/scratch';
import { programRules, systemPrograms } from '@parapet/testkit/yara-rules';
import { describe, expect, it } from 'vitest';
import { findNativeYara } from './native';
import { parseYara } from './parse';
import { sweepYara } from './sweep';

const DEEP = process.env.PARAPET_DEEP === '1';
const program = findNativeYara();
if (!program)
  describeLacking('The native engine', 'YARA: apt-get install yara', {
    fatal: process.env.CI === 'true',
  });

const pairsOf = ({ matches }) =>
  [...matches]
    .flatMap(([path, found]) => found.map(({ rule }) => `${rule} ${path}`))
    .map(String)
    .sort();

function filesOf(contents) {
  const folder = scratchFolder();
  return Object.entries(contents).map(([name, content]) => {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  });
}

describe.runIf(program)('the native engine', () => {
  it('matches real programs as the built-in one does', { timeout: 600_000 }, async () => {
    const text = programRules(DEEP ? 300 : 35);
    const paths = DEEP ? systemPrograms(5e6) : systemPrograms(2e5).filter((_, at) => at % 20 === 0);
    const [source, list] = filesOf({ 'rules.yar': text, list: `${paths.join('\n')}\n` });
    const args = ['-w', '--scan-list', source, list];
    const alone = execFileSync(program, args, { encoding: 'utf8', maxBuffer: 1e8 });
    const expected = alone.trim().split('\n').sort();
    expect(expected.length).toBeGreaterThan(5);

    const { rules } = parseYara(text, { trusted: true });
    expect(pairsOf(await sweepYara(rules, paths, { program: null }))).toEqual(expected);
    const native = await sweepYara(rules, paths);
    expect(native.engine).not.toBe('built-in');
    expect(pairsOf(native)).toEqual(expected);
  });

  it('gives the same offsets, whatever a file is named, and names what it could not scan', async () => {
    const { rules } = parseYara([
      { name: 'a', text: 'rule a { strings: $a = "odd" $b = "x" private condition: all of them }' },
      {
        name: 'b',
        text: 'private global rule g { condition: filesize > 200 } rule b { condition: true }',
      },
      { name: 'c', text: 'rule c { condition: filename == "-é a: b" }' },
    ]);
    const content = `x${'odd'.repeat(25)}`;
    const paths = filesOf({
      '-é a: b': content,
      'two\nlines': content,
      empty: '',
      long: ' '.repeat(300),
    });
    paths.push(`${paths[0]}.gone`);
    const native = await sweepYara(rules, paths);
    const builtIn = await sweepYara(rules, paths, { program: null });
    expect(native.engine).not.toBe('built-in');
    expect(native.matches).toEqual(builtIn.matches);
    expect(pairsOf(native).map((pair) => pair[0])).toEqual(['a', 'a', 'b', 'c']);
    expect([...native.failures]).toEqual([[paths[4], expect.stringContaining('ENOENT')]]);
  });

  it('leaves the sweep to the built-in engine when it refuses a rule', async () => {
    const { rules } = parseYara('rule a { condition: with size = filesize : (size == 3) }');
    const paths = filesOf({ three: 'abc' });
    expect(pairsOf(await sweepYara(rules, paths))).toEqual([`a ${paths[0]}`]);
  });
});
