const setOf = (words: string): Set<string> => new Set(words.split(/\s+/));

const LEGAL_SUFFIXES = setOf(`ab ag and aps as asa bhd bv cia cie co company corp corporation cv de
  doo eg ev gmbh inc incorporated kft kg kgaa kk limited llc llp lp ltd ltda mbh nv ohg oy oyj pc
  plc pllc pte pty pvt sa sarl sas sdn se sl spa srl sro ug`);

/** Words that many firms' names, or many notices, hold. */
const COMMON_WORDS = setOf(`a access account accounts admin agency all american an and are
  associates association auto bank breach business capital care center centre city client clients
  clinic college com company construction consulting corporation council county customer customers
  data database design digital documents electric email energy engineering enterprise enterprises
  files finance financial firm first food foods for from general global government group has health
  healthcare holding holdings home hospital hotel in inc industrial industries information insurance
  international it law leak legal limited llc logistics ltd management manufacturing media medical
  national net network new of office online org our partners password passwords private products
  public retail sales school security service services shop software solutions state store system
  systems tech technologies technology test that the this to trading transport united university
  user users was web website with world www you`);

const PLAIN_LETTERS: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ð: 'd',
  þ: 'th',
  ı: 'i',
  ς: 'σ',
};
const SPELLED_OUT: Record<string, string> = { ä: 'ae', ö: 'oe', ü: 'ue', ø: 'oe', å: 'aa' };

// These scripts put no space between words, so each character counts as one.
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu;
const INITIALS = /(?<!\S)[a-z](?: [a-z](?!\S))+/g;

function wordsOf(lowerCase: string): string[] {
  return lowerCase
    .normalize('NFD')
    .replace(/[\p{M}\p{Cf}'’]/gu, '')
    .replace(/[ßæœøłđðþıς]/g, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .replaceAll('&', ' and ')
    .replace(UNSPACED, ' $& ')
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .replace(INITIALS, (initials) => initials.replaceAll(' ', ''))
    .split(' ')
    .filter(Boolean);
}

/** A text's words without case or accents, once for each way to write them: Muller, Mueller. */
export function spellingsOf(text: string): string[][] {
  const lowerCase = text.replace(/[™®]/g, ' ').normalize('NFKC').toLowerCase();
  const spelledOut = lowerCase.replace(/[äöüøå]/g, (letter) => SPELLED_OUT[letter] ?? letter);
  return [...new Set([lowerCase, spelledOut])].map(wordsOf);
}

/** The words that make a company's name, in each spelling: no "The" before, no "Ltd" after. */
export function nameWords(name: string): string[][] {
  return spellingsOf(name).map((words) =>
    words.slice(
      words[0] === 'the' ? 1 : 0,
      words.findLastIndex((word, index) => index === 0 || !LEGAL_SUFFIXES.has(word)) + 1,
    ),
  );
}

export const isCommonWord = (word: string): boolean => COMMON_WORDS.has(word);
export const isUnspaced = (word: string): boolean => word.search(UNSPACED) === 0;
