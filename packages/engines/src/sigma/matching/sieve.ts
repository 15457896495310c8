/** Beyond this many, an expression is slower than the automaton that it spares. */
const MAX_LITERALS = 32;
const MAX_LENGTH = 12;
const PRINTABLE_ASCII = /^[ -~]+$/;
/** A dotted capital I and the Kelvin sign: `foldCase` takes them into ASCII, and the `i` flag does not. */
const FOLDED_INTO_ASCII = '[\u0130\u212a]';

const escaped = (literal: string): string => literal.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');

/**
 * Matches every text that holds one of the folded literals, and few others. Most texts hold none, and
 * are then passed over in one native search, with no folding.
 */
export function sieveOf(literals: readonly string[]): RegExp | undefined {
  if (literals.length > MAX_LITERALS) return undefined;
  const starts = literals.map((literal) => literal.slice(0, MAX_LENGTH));
  if (!starts.every((start) => PRINTABLE_ASCII.test(start))) return undefined;
  return new RegExp([...starts.map(escaped), FOLDED_INTO_ASCII].join('|'), 'i');
}
