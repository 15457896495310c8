import { domainToASCII } from 'node:url';
import { parse } from 'tldts';

const MAX_DOMAIN_LENGTH = 253;
const MAX_REMEMBERED_ENDINGS = 10_000;
const LABELS = /^(?:[a-z\d_][a-z\d_-]{0,62}\.)+[a-z][a-z\d-]{1,62}$/;
const NON_ASCII = /\P{ASCII}/u;
const PRIVATE_ENDINGS = new Set(
  'bit corp example home i2p internal invalid lan local localhost onion test'.split(' '),
);

const endings = new Map<string, boolean>();

function isTopLevelDomain(ending: string): boolean {
  let known = endings.get(ending);
  if (known === undefined) {
    // Some countries, South Africa among them, are listed only by their second level.
    known = PRIVATE_ENDINGS.has(ending) || parse(`a.co.${ending}`).isIcann === true;
    if (endings.size === MAX_REMEMBERED_ENDINGS) endings.clear();
    endings.set(ending, known);
  }
  return known;
}

/** Lower case, Punycode, no final dot. A name with no real ending, such as `loader.dll`, is none. */
export function normalDomain(text: string): string | undefined {
  const name = (text.endsWith('.') ? text.slice(0, -1) : text).toLowerCase();
  if (name.length > MAX_DOMAIN_LENGTH) return undefined;
  if (!LABELS.test(name)) return NON_ASCII.test(name) ? internationalDomain(name) : undefined;
  return isTopLevelDomain(name.slice(name.lastIndexOf('.') + 1)) ? name : undefined;
}

function internationalDomain(name: string): string | undefined {
  return /[\s/?#@:\\]/.test(name) ? undefined : normalDomain(domainToASCII(name));
}

/** The domains that a name is under, nearest first, without the top level. */
export function parentDomains(domain: string): string[] {
  const parents: string[] = [];
  const last = domain.lastIndexOf('.');
  for (let dot = domain.indexOf('.'); dot < last; dot = domain.indexOf('.', dot + 1)) {
    parents.push(domain.slice(dot + 1));
  }
  return parents;
}
