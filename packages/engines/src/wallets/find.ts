import { refang } from '../indicators/normal-form';
import { checkWallet } from './check';
import { readAddress, walletKey } from './given-address';
import { URI_SCHEME } from './payment-uri';
import { normalWallet } from './shape';

const LENGTHS = { shortest: 26, longest: 106 };
const SHORTEST_GROUP = 4;
// Bounds the time that a text made of near misses can take.
const MAX_FAILED_JOINS = 2000;

const PIECE = /[A-Za-z\d]+/g;
// Perhaps with a hyphen or a mail's `=` before it, and a quotation's or a frame's marks around it.
const LINE_WRAP = /^[-=\\]?[ \t|#*]{0,80}(?:\r\n?|\n)[ \t>|#*]{0,80}$/;
const INSERTED = /^(?: |-|\[\]|\[\.\]|\[ \])$/;
const SCHEME_BEFORE = new RegExp(String.raw`(?:${URI_SCHEME})(?::|\[:\])(?://)?(?:pay-)?$`, 'i');
const URI_REST = /^(?:@\d+)?(?:\/\w+(?=\?))?(?:\?[\w.%&=+;~-]*[\w%])?/;
const URI_REACH = { before: 24, after: 500 };

interface Span {
  text: string;
  start: number;
  end: number;
}

export interface FoundWallets {
  /** Each once, in order; within its payment URI where it has one. */
  valid: string[];
  /** Shaped like an address, with a checksum that fails. */
  mistyped: string[];
}

/** What a piece makes with those after it, across line wraps or as groups of one length. */
function* joinsFrom(text: string, pieces: Span[], first: number): Generator<Span> {
  let joined = pieces[first];
  const group = joined?.text.length ?? 0;
  for (let index = first + 1; joined; index++) {
    const [previous, next] = [pieces[index - 1], pieces[index]];
    if (!previous || !next || joined.text.length + next.text.length > LENGTHS.longest) return;
    const gap = text.slice(previous.end, next.start);
    const isGroup = group >= SHORTEST_GROUP && previous.text.length === group;
    if (!LINE_WRAP.test(gap) && !(INSERTED.test(gap) && (isGroup || gap.length > 1))) return;
    joined = { text: joined.text + next.text, start: joined.start, end: next.end };
    yield joined;
  }
}

function isShaped({ text }: Span): boolean {
  return text.length >= LENGTHS.shortest && normalWallet(text) !== undefined;
}

/** "Bitcoin:" may be a mere label, and a wrong one, so a URI counts only where it reads as valid. */
function withUri(text: string, span: Span): Span {
  const before = text.slice(Math.max(0, span.start - URI_REACH.before), span.start);
  const scheme = SCHEME_BEFORE.exec(before)?.[0];
  if (!scheme) return span;
  const rest = URI_REST.exec(text.slice(span.end, span.end + URI_REACH.after))?.[0] ?? '';
  const uri = refang(scheme) + span.text + rest;
  return readAddress(uri).check.valid ? { ...span, text: uri, end: span.end + rest.length } : span;
}

/** The addresses in a text such as a ransom note, however they are wrapped, grouped or defanged. */
export function scanForWallets(note: string): FoundWallets {
  const text = note.replace(/\p{Cf}/gu, '');
  const pieces = Array.from(text.matchAll(PIECE), ({ 0: piece, index }) => ({
    text: piece,
    start: index,
    end: index + piece.length,
  }));
  const [valid, mistyped] = [new Map<string, string>(), new Set<string>()];
  let failedJoins = 0;
  const addressAt = (piece: Span, index: number): Span | undefined => {
    if (isShaped(piece) && checkWallet(piece.text).valid) return piece;
    for (const joined of joinsFrom(text, pieces, index)) {
      if (failedJoins >= MAX_FAILED_JOINS) break;
      if (!isShaped(joined)) continue;
      if (checkWallet(joined.text).valid) return joined;
      failedJoins += 1;
    }
    return undefined;
  };

  let readTo = 0;
  for (const [index, piece] of pieces.entries()) {
    if (piece.start < readTo) continue;
    const address = addressAt(piece, index);
    if (!address) {
      if (isShaped(piece)) mistyped.add(piece.text);
      continue;
    }
    const found = withUri(text, address);
    const key = walletKey(found.text);
    if (!valid.has(key) || found.text.includes('?')) valid.set(key, found.text);
    readTo = found.end;
  }
  return { valid: [...valid.values()], mistyped: [...mistyped] };
}

/** The valid addresses in a text, each as `screenAddress` takes it. */
export function findWallets(note: string): string[] {
  return scanForWallets(note).valid;
}
