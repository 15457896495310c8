import type { FieldValue } from '@parapet/core';
import { normalDomain } from './domain';
import { isNormalIpv4, normalIpv4, normalIpv6 } from './network';
import { normalIdentifier } from './normal-form';
import { normalEmail, normalUrl } from './url';

const SHORTEST_OBSERVABLE = 4;
const LONGEST_IPV4 = 15;
const LONGEST_USER_AGENT = 300;
const LONG_RUN_LENGTH = 26;

const PUNCTUATED_LANDMARK =
  /\.(?:[A-Za-z\xc0-\u052f]{2}|\d{1,3}\.\d{1,3}\.\d)|:(?:\/\/|:|(?:[\dA-Fa-f]{1,4}:){5})/g;
/**
 * The middle of whatever may be an observable: a dot in a name, the last dots of an address, `://`,
 * the colons of IPv6, or a long run. Most fields hold none, and so cost one native search.
 */
const LANDMARK = new RegExp(
  String.raw`${PUNCTUATED_LANDMARK.source}|\b\w{${LONG_RUN_LENGTH}}`,
  'g',
);
const URL_AT = /[a-z][a-z\d+.-]{1,15}:\/\/[^\s"<>\\^`|]{1,2048}/iy;
const URL_PUNCTUATION = /[.,;:!?')\]}]{1,4}$/;
const IPV6_AT = /(?:[\da-f]{0,4}:){2,8}(?:\d+\.\d+\.\d+\.\d+|[\da-f]{1,4}|\d{5})?(?!\w)/iy;
const IPV6_GROUP = /^[\da-f]{0,4}$/i;
const IPV4_WITHIN = /(?<![a-z\d]|\d\.)(?:\d{1,3}\.){3}\d{1,3}(?![a-z\d]|\.\d)/gi;
const LONG_RUN = /[a-z\d]{26,}/gi;
const MAILBOX_AT_END = /[\w.+%-]+$/;
const MAILBOX_REST = /(?:\+[\w.-]{0,64})?@/y;
const ESCAPE_DIGITS = /[\da-f]{2}/iy;

const DOT = '.'.charCodeAt(0);
const DASH = '-'.charCodeAt(0);
const SLASH = '/'.charCodeAt(0);
const COLON = ':'.charCodeAt(0);
const AT = '@'.charCodeAt(0);
const PERCENT = '%'.charCodeAt(0);
const WORD_CODES = Uint8Array.from({ length: 0x530 }, (_, code) =>
  Number(/[\p{L}\d._-]/u.test(String.fromCharCode(code))),
);

function matchAt(pattern: RegExp, text: string, index: number): string | undefined {
  pattern.lastIndex = index;
  return pattern.exec(text)?.[0];
}

function isPunctuation(code: number): boolean {
  return code === DOT || code === DASH;
}

function wordStart(text: string, from: number): number {
  let start = from;
  while (start > 0 && WORD_CODES[text.charCodeAt(start - 1)] === 1) start--;
  // In `%2Fexample.com` the two digits belong to the escape.
  if (start > 0 && text.charCodeAt(start - 1) === PERCENT && matchAt(ESCAPE_DIGITS, text, start)) {
    start += 2;
  }
  while (start < from && isPunctuation(text.charCodeAt(start))) start++;
  return start;
}

function wordEnd(text: string, from: number): number {
  let end = from;
  while (end < text.length && WORD_CODES[text.charCodeAt(end)] === 1) end++;
  return end;
}

/** `Chrome/120.0.0.0` in a user agent would otherwise fall in listed networks all day. */
function isBrowserVersion(text: string, start: number): boolean {
  if (start < 2 || text.charCodeAt(start - 1) !== SLASH) return false;
  const before = text.slice(Math.max(0, start - LONGEST_USER_AGENT), start);
  return !before.endsWith('//') && before.includes('Mozilla/');
}

function isMailbox(text: string, end: number): boolean {
  return end < text.length && matchAt(MAILBOX_REST, text, end) !== undefined;
}

function add(found: string[], value: string | undefined): void {
  if (value !== undefined && value !== found.at(-1)) found.push(value);
}

function addWord(found: string[], text: string, start: number, wholeEnd: number): void {
  let end = wholeEnd;
  while (end > start && isPunctuation(text.charCodeAt(end - 1))) end--;
  const word = text.slice(start, end);
  if (isNormalIpv4(word)) {
    if (!isBrowserVersion(text, start)) add(found, word);
    return;
  }
  const domain = isMailbox(text, wholeEnd) ? undefined : normalDomain(word);
  if (domain !== undefined) {
    add(found, domain);
    if (start > 0 && text.charCodeAt(start - 1) === AT) addEmail(found, text, start, domain);
    return;
  }
  if (word.length < 7) return;
  const identifier = word.length >= LONG_RUN_LENGTH ? normalIdentifier(word) : undefined;
  if (identifier) return add(found, identifier.value);
  for (const address of word.match(IPV4_WITHIN) ?? []) add(found, normalIpv4(address));
  for (const run of word.match(LONG_RUN) ?? []) add(found, normalIdentifier(run)?.value);
}

function addEmail(found: string[], text: string, domainStart: number, domain: string): void {
  const mailbox = MAILBOX_AT_END.exec(text.slice(Math.max(0, domainStart - 65), domainStart - 1));
  if (mailbox) add(found, normalEmail(`${mailbox[0]}@${domain}`));
}

function addUrl(found: string[], text: string, colon: number): void {
  const start = wordStart(text, colon);
  const url = matchAt(URL_AT, text, start);
  if (url) add(found, normalUrl(start === 0 ? url : url.replace(URL_PUNCTUATION, '')));
}

/** Returns where the address ends. */
function addIpv6(found: string[], text: string, colon: number): number {
  // Groups may come before this colon, and a label such as `src:` before them all.
  let start = colon + 1;
  for (let groups = 0; groups < 8 && text.charCodeAt(start - 1) === COLON; groups++) {
    const previous = wordStart(text, start - 1);
    if (!IPV6_GROUP.test(text.slice(previous, start - 1))) break;
    start = previous;
  }
  if (text.charCodeAt(start) === COLON && text.charCodeAt(start + 1) !== COLON) start++;
  const written = matchAt(IPV6_AT, text, start) ?? '';
  // With no digit it is far likelier to be a name in a program, such as `Face::add`.
  if (/\d/.test(written)) {
    add(found, normalIpv6(written) ?? normalIpv6(written.replace(/:\d*$/, '')));
  }
  return start + written.length;
}

/** Looks from the far end of where a run could be, and so passes over most of the text. */
function mayHoldLongRun(text: string): boolean {
  for (let start = 0; start + LONG_RUN_LENGTH <= text.length;) {
    let at = start + LONG_RUN_LENGTH - 1;
    while (at >= start && WORD_CODES[text.charCodeAt(at)] === 1) at--;
    if (at < start) return true;
    start = at + 1;
  }
  return false;
}

function addText(found: string[], text: string): void {
  if (text.length < SHORTEST_OBSERVABLE) return;
  if (text.length <= LONGEST_IPV4 && text.charCodeAt(0) < COLON && isNormalIpv4(text)) {
    return add(found, text);
  }
  // Searching for long runs as well takes three times as long.
  const landmark = mayHoldLongRun(text) ? LANDMARK : PUNCTUATED_LANDMARK;
  for (let next = 0; next < text.length;) {
    landmark.lastIndex = next;
    // Unlike `exec`, `test` allocates nothing.
    if (!landmark.test(text)) return;
    const last = landmark.lastIndex - 1;
    const code = text.charCodeAt(last);
    if (code === SLASH) {
      addUrl(found, text, last - 2);
      // Its host and its query are observables of their own.
      next = last + 1;
    } else if (code === COLON) {
      next = Math.max(addIpv6(found, text, last), last + 1);
    } else {
      next = wordEnd(text, last + 1);
      addWord(found, text, wordStart(text, last), next);
    }
  }
}

/** For the handful of values in most events, a `Set` costs more than all the searching. */
function distinct(values: string[]): string[] {
  if (values.length > 16) return [...new Set(values)];
  return values.filter((value, index) => values.indexOf(value) === index);
}

function isSearched(field: string, value: string): boolean {
  // The values of a JSON record are all among its fields, and its keys would pass for domains.
  if (field === 'event.original') return !value.startsWith('{');
  return field !== '@timestamp' && field !== 'event.id' && field !== 'event.dataset';
}

/**
 * The addresses, domains, URLs, mail addresses, digests and wallets anywhere in a flat event, each
 * once and in normal form. They are whole words: 203.0.113.70 does not hold 203.0.113.7.
 */
export function observablesOf(event: Readonly<Record<string, FieldValue | undefined>>): string[] {
  const found: string[] = [];
  for (const field in event) {
    const value = event[field];
    if (typeof value === 'string') {
      if (isSearched(field, value)) addText(found, value);
    } else if (Array.isArray(value)) {
      for (const item of value) if (typeof item === 'string') addText(found, item);
    }
  }
  return distinct(found);
}
