import { wordlist as czech } from '@scure/bip39/wordlists/czech.js';
import { wordlist as english } from '@scure/bip39/wordlists/english.js';
import { wordlist as french } from '@scure/bip39/wordlists/french.js';
import { wordlist as italian } from '@scure/bip39/wordlists/italian.js';
import { wordlist as japanese } from '@scure/bip39/wordlists/japanese.js';
import { wordlist as korean } from '@scure/bip39/wordlists/korean.js';
import { wordlist as portuguese } from '@scure/bip39/wordlists/portuguese.js';
import { wordlist as simplifiedChinese } from '@scure/bip39/wordlists/simplified-chinese.js';
import { wordlist as spanish } from '@scure/bip39/wordlists/spanish.js';
import { wordlist as traditionalChinese } from '@scure/bip39/wordlists/traditional-chinese.js';

const PHRASE_LENGTHS = [12, 15, 18, 21, 24];
const SHORTEST_PHRASE = Math.min(...PHRASE_LENGTHS);
const MISTYPED_WORDS = 1;
const MONERO = { words: 25, prefix: 3 };

const WORDLISTS = [
  czech,
  english,
  french,
  italian,
  japanese,
  korean,
  portuguese,
  simplifiedChinese,
  spanish,
  traditionalChinese,
];
let vocabularies: Set<string>[] | undefined;

// Numbers, commas and quotes may stand between the words. The end of a sentence may not.
const NUMBERING = /(?<![\p{L}\d])\d{1,2}(?!\d)[.):]?/gu;
const TOKEN = /[\p{L}\d]+|[.!?:]/gu;
const SEED_WORD = /^(?:[a-z]{3,12}|[^\0-\x7f]{1,16})$/;

function plain(text: string): string {
  return text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
}

/** Prose seldom goes far without a short word or a full stop. */
function longRunsIn(text: string): string[][] {
  const runs: string[][] = [];
  let run: string[] = [];
  for (const token of [...(plain(text).replace(NUMBERING, ' ').match(TOKEN) ?? []), '.']) {
    if (SEED_WORD.test(token)) {
      run.push(token);
    } else {
      if (run.length >= SHORTEST_PHRASE) runs.push(run);
      run = [];
    }
  }
  return runs;
}

/**
 * The checksum is not asked for: Electrum and Polyseed use these words with their own. They are
 * common words, so a typo is allowed for only where the whole run is as long as a phrase.
 */
function holdsPhraseOf(vocabulary: Set<string>, words: string[]): boolean {
  const unknown = words.filter((word) => !vocabulary.has(word));
  if (PHRASE_LENGTHS.includes(words.length) && unknown.length <= MISTYPED_WORDS) return true;
  let inARow = 0;
  return words.some((word) => {
    inARow = vocabulary.has(word) ? inARow + 1 : 0;
    return inARow >= SHORTEST_PHRASE;
  });
}

function crc32(text: string): number {
  let sum = ~0;
  for (let index = 0; index < text.length; index++) {
    sum ^= text.charCodeAt(index);
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
  }
  return ~sum >>> 0;
}

/** Its last word repeats the one that a checksum of the others picks, so it needs no word list. */
function holdsMoneroPhrase(words: string[]): boolean {
  const body = MONERO.words - 1;
  return words.slice(body).some((last, start) => {
    const phrase = words.slice(start, start + body);
    if (!phrase.includes(last)) return false;
    const prefixes = phrase.map((word) => word.slice(0, MONERO.prefix));
    // No two of Monero's words begin alike, and a seed repeats few of them.
    const isVaried = new Set(prefixes).size === new Set(phrase).size && new Set(phrase).size > 18;
    return isVaried && phrase[crc32(prefixes.join('')) % body] === last;
  });
}

export function holdsSeedPhrase(text: string): boolean {
  return longRunsIn(text).some((words) => {
    vocabularies ??= WORDLISTS.map((wordlist) => new Set(wordlist.map(plain)));
    return (
      vocabularies.some((vocabulary) => holdsPhraseOf(vocabulary, words)) ||
      holdsMoneroPhrase(words)
    );
  });
}
