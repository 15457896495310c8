import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const WORDS = [
  'error',
  'usage',
  'version',
  'memory',
  'invalid',
  'option',
  'socket',
  'buffer',
  'cannot',
  'locale',
];
const NOUNS = ['', ' file', ' name', ' mode', ' size', ' path'];
const MODIFIERS = ['nocase ascii wide', 'fullword', 'ascii wide', 'nocase fullword', ''];
const CONDITIONS = [
  '$text and ($code or $shape)',
  '2 of them',
  '#text > 1 or ($code and $shape)',
  'elf.number_of_sections > 20 and all of them',
  '$text in (0..filesize \\ 2) and not $shape or #code > 3',
];

const pick = (choices: readonly string[], index: number): string =>
  choices[Math.floor(index) % choices.length] ?? '';

/** Harmless rules that some ordinary programs match: each has a text, a hex pattern and an expression. */
export function programRules(count: number): string {
  const rules = Array.from({ length: count }, (_, index) => {
    const [word, noun] = [pick(WORDS, index), pick(NOUNS, index / WORDS.length)];
    const byte = (index % 256).toString(16).padStart(2, '0');
    return `rule generated_${index} {
  strings:
    $text = "${word}${noun}" ${pick(MODIFIERS, index / 60)}
    $code = { 48 8B 7C 24 ${byte} [1-4] E8 ?? ?? FF FF }
    $shape = /${word}[ _][a-z]{${2 + (index % 3)},8}${noun}/
  condition:
    ${pick(CONDITIONS, index / 7)}
}`;
  });
  return `import "elf"\n${rules.join('\n')}\n`;
}

/** The machine's own programs, without links. */
export function systemPrograms(maxBytes: number, folder = '/usr/bin'): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ name }) => join(folder, name))
    .filter((path) => statSync(path).size <= maxBytes)
    .sort();
}
