import type { TermKind } from '@parapet/core';
import { getDomain } from 'tldts';
import { normalDomain } from '../indicators/domain';
import { normalIndicator } from '../indicators/normal-form';
import { isCommonWord, isUnspaced, nameWords } from './name-words';

const MIN_NAME_LETTERS = 3;
const INSTEAD = 'Watch the full name, or a domain';

export interface Term {
  kind: TermKind;
  term: string;
}

/** Two terms of one kind with the same key are one term. */
export type ReadTerm = (Term & { key: string }) | { problem: string };

/** The domain that a host's owner registered. Null for an address or a public ending. */
export function registeredDomain(host: string): string | null {
  return normalDomain(host) ? getDomain(host, { allowPrivateDomains: true }) : null;
}

function readDomain(host: string): ReadTerm {
  const term = host.replace(/^www\.(?=.+\.)/, '');
  return registeredDomain(term)
    ? { kind: 'domain', term, key: term }
    : { problem: `${term} is an ending that many owners share. Watch your own domain under it` };
}

function readName(term: string): ReadTerm {
  const [words = []] = nameWords(term);
  const letters = words.filter((word) => word !== 'and').join('');
  // Two characters make a whole name in Chinese or Japanese.
  if (letters.length < (words.every(isUnspaced) ? 2 : MIN_NAME_LETTERS))
    return {
      problem: `"${term}" is too short: a name needs ${MIN_NAME_LETTERS} letters besides its legal suffix. ${INSTEAD}`,
    };
  // Three common words in a row, such as First National Bank, are a name again.
  if (words.length <= 2 && words.every(isCommonWord))
    return {
      problem: `"${term}" is too common: it would match other people's notices. ${INSTEAD}`,
    };
  return { kind: 'name', term, key: words.join(' ') };
}

/** What someone typed, as a term to watch, or why it cannot be one. */
export function readTerm(typed: string, kind?: TermKind): ReadTerm {
  if (kind === 'name') return readName(typed);
  const { type, value = '' } = normalIndicator(typed.replace(/^(?:\*\.|@)/, '')) ?? {};
  const host = type === 'url' ? (URL.parse(value)?.hostname ?? '') : value;
  if ((type === 'domain' || type === 'url') && normalDomain(host)) return readDomain(host);
  if (type === 'email')
    return { problem: `Notices list no mail addresses. Watch ${value.split('@').at(-1)} instead` };
  if (kind === 'domain') return { problem: `"${typed}" is not a domain, such as example.com` };
  return type ? { problem: `"${typed}" is neither a domain nor a name` } : readName(typed);
}
