import { normalDomain } from '../../indicators/domain';
import { normalIpv4, normalIpv6 } from '../../indicators/network';
import { normalIdentifier } from '../../indicators/normal-form';
import { MAX_URL_BYTES, normalEmail, normalUrl } from '../../indicators/url';
import { Characters, classOf, type Width } from './characters';

const DOT = '.'.charCodeAt(0);
const COLON = ':'.charCodeAt(0);
const SLASH = '/'.charCodeAt(0);
const AT = '@'.charCodeAt(0);
const PERCENT = '%'.charCodeAt(0);
const UNDERSCORE = '_'.charCodeAt(0);

const ALPHANUMERIC = classOf(/[A-Za-z\d]/);
const LETTER = classOf(/[A-Za-z]/);
const WORD = classOf(/\w/);
const NAME = classOf(/[\w.-]/);
const PUNCTUATION = classOf(/[.-]/);
const MAILBOX = classOf(/[\w.+%-]/);
const ADDRESS = classOf(/[\w.:]/);
const IN_URL = classOf(/(?![<>"\\^`|])[!-~]/);
const PRINTABLE = classOf(/[ -~]/);

const SHORTEST_NAME = 4;
const LONGEST_NAME = 512;
const LONGEST_IPV6 = 80;
const SHORTEST_IDENTIFIER = 26;
const LONGEST_IDENTIFIER = 110;
const JA4_LENGTH = 36;
const MAX_URLS_IN_A_URL = 4;

const IPV4_WITHIN = /(?<![a-z\d]|\d\.)(?:\d{1,3}\.){3}\d{1,3}(?![a-z\d]|\.\d)/gi;
const IPV6_WITHIN = /(?<!\w)(?:[\da-f]{0,4}:){2,7}(?:\d+\.\d+\.\d+\.\d+|[\da-f]{1,4})?(?!\w)/i;
const BEFORE_VERSION = /(?:[a-z]\/|version[=: ]+"?)$/i;
const ESCAPE = /^[0-5][\da-f]\w/i;
const KNOWN_SCHEME = /(?:https?|ftps?|wss?)$/i;
const URL_PUNCTUATION = /[.,;:!?')\]}]{1,4}$/;

export type Sighted = (observable: string, place: number, width: Width) => void;

/** Reads what stands around the landmarks of one width, which must come in rising order. */
class Surroundings extends Characters {
  private nameEnd = 0;
  private addressEnd = 0;
  private url = { end: 0, nested: 0 };

  constructor(
    bytes: Buffer,
    width: Width,
    private readonly sighted: Sighted,
  ) {
    super(bytes, width);
  }

  dot(place: number): void {
    const { width } = this;
    if (place < this.nameEnd || !WORD[this.at(place + width)] || !NAME[this.at(place - width)])
      return;
    let start = this.runStart(NAME, place);
    let end = (this.nameEnd = this.runEnd(NAME, place));
    // In `%2Fexample.com` the two digits belong to the escape.
    if (this.at(start - width) === PERCENT && ESCAPE.test(this.text(start, start + 3 * width)))
      start += 2 * width;
    while (PUNCTUATION[this.at(start)]) start += width;
    while (PUNCTUATION[this.at(end - width)]) end -= width;
    if (end - start < SHORTEST_NAME * width || end - start > LONGEST_NAME * width) return;
    this.name(start, end);
    if (this.mayBeGlued(start) && this.at(start + width) !== DOT) this.name(start + width, end);
  }

  colon(place: number): void {
    const { width } = this;
    if (this.at(place + width) === SLASH) {
      if (this.at(place + 2 * width) === SLASH) this.link(place);
    } else if (place >= this.addressEnd && ADDRESS[this.at(place + width)]) this.ipv6(place);
  }

  /** Looks from the far end of where a run could be, and so passes over most bytes. */
  longRuns(first: number, last: number): void {
    const { bytes, width } = this;
    const reach = (SHORTEST_IDENTIFIER - 1) * width;
    for (let probe = first + reach; probe < last; probe += reach + width) {
      if (!WORD[bytes[probe] ?? 0] || !WORD[this.at(probe)]) continue;
      const start = this.runStart(WORD, probe);
      probe = this.runEnd(WORD, probe);
      if (probe - start > reach) this.identifiers(start, probe);
    }
  }

  /** The last letter of an ASCII string and its final zero look like the start of UTF-16. */
  private mayBeGlued(start: number): boolean {
    return this.width === 2 && PRINTABLE[this.bytes[start - 1] ?? 0] === 1;
  }

  private tell(observable: string | undefined, place: number): void {
    if (observable !== undefined) this.sighted(observable, place, this.width);
  }

  private name(start: number, end: number): void {
    const { width } = this;
    const text = this.text(start, end);
    const isMailbox = this.at(end) === AT && ALPHANUMERIC[this.at(end + width)];
    const domain = isMailbox ? undefined : normalDomain(text);
    if (domain === undefined) return this.ipv4(text, start);
    this.tell(domain, start);
    if (this.at(start - width) !== AT) return;
    const mailbox = this.runStart(MAILBOX, start - width);
    this.tell(normalEmail(this.text(mailbox, end)), mailbox);
  }

  private ipv4(text: string, start: number): void {
    IPV4_WITHIN.lastIndex = 0;
    for (let found = IPV4_WITHIN.exec(text); found; found = IPV4_WITHIN.exec(text)) {
      const place = start + found.index * this.width;
      // `Chrome/120.0.0.0` and `Version=4.0.0.0` would fall in listed networks in every dump.
      const before = found[0].endsWith('.0') ? this.text(place - 12 * this.width, place) : '';
      if (!BEFORE_VERSION.test(before)) this.tell(normalIpv4(found[0]), place);
    }
  }

  private ipv6(colon: number): void {
    const start = this.runStart(ADDRESS, colon);
    const end = (this.addressEnd = this.runEnd(ADDRESS, colon));
    if (end - start > LONGEST_IPV6 * this.width || !this.holdsColon(colon + this.width, end))
      return;
    const found = IPV6_WITHIN.exec(this.text(start, end));
    // With no digit it is far likelier to be a name in a program, such as `Face::add`.
    if (found && /\d/.test(found[0]))
      this.tell(normalIpv6(found[0]), start + found.index * this.width);
  }

  private holdsColon(start: number, end: number): boolean {
    for (let at = start; at < end; at += this.width) if (this.bytes[at] === COLON) return true;
    return false;
  }

  private link(colon: number): void {
    const { width, url } = this;
    url.nested = colon < url.end ? url.nested + 1 : 0;
    if (url.nested > MAX_URLS_IN_A_URL) return;
    const letters = this.text(this.runStart(LETTER, colon), colon);
    const start = colon - (KNOWN_SCHEME.exec(letters)?.[0] ?? letters).length * width;
    url.end = this.runEnd(IN_URL, colon, start + MAX_URL_BYTES * width);
    const written = this.text(start, url.end);
    const whole = normalUrl(written);
    this.tell(whole, start);
    // Punctuation may be the sentence's, and a quote that of a script around it.
    const bare = written.replace(/'.*/, '').replace(URL_PUNCTUATION, '');
    const shorter = bare === written ? whole : normalUrl(bare);
    if (shorter !== whole) this.tell(shorter, start);
  }

  private identifiers(start: number, end: number): void {
    const { width } = this;
    if (end - start === JA4_LENGTH * width && this.at(start + 10 * width) === UNDERSCORE)
      return this.identifier(start, end);
    for (let from = start; end - from >= SHORTEST_IDENTIFIER * width;) {
      const to = this.runEnd(ALPHANUMERIC, from);
      this.identifier(from, to);
      if (this.mayBeGlued(from)) this.identifier(from + width, to);
      from = to + width;
    }
  }

  private identifier(start: number, end: number): void {
    const length = (end - start) / this.width;
    if (length >= SHORTEST_IDENTIFIER && length <= LONGEST_IDENTIFIER)
      this.tell(normalIdentifier(this.text(start, end))?.value, start);
  }
}

/**
 * Tells of every address, name, URL, digest and wallet that is written in ASCII or UTF-16, as a whole
 * word, in normal form and in no order. Each has a dot, a colon or a long run of letters, and only the bytes
 * around those are decoded; so the time does not depend on how many values are listed.
 */
export function findObservables(bytes: Buffer, sighted: Sighted): void {
  const [narrow, wide] = [new Surroundings(bytes, 1, sighted), new Surroundings(bytes, 2, sighted)];
  const { length } = bytes;
  for (let at = bytes.indexOf(DOT); at >= 0; at = bytes.indexOf(DOT, at + 1))
    (bytes[at + 1] === 0 ? wide : narrow).dot(at);
  for (let at = bytes.indexOf(COLON); at >= 0; at = bytes.indexOf(COLON, at + 1))
    (bytes[at + 1] === 0 ? wide : narrow).colon(at);
  narrow.longRuns(0, length);
  wide.longRuns(0, length);
  wide.longRuns(1, length);
}
