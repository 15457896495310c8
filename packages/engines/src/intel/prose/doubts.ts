import ipaddr from 'ipaddr.js';
import { parentDomains } from '../../indicators/domain';
import { hostOfUrl } from '../../indicators/url';
import { checkWallet } from '../../wallets';
import { isDefanged, type Mention } from './mentions';

export interface Surroundings {
  /** The few characters on either side. */
  before: string;
  after: string;
  /** It is a line, a list item or a table cell by itself. */
  standsAlone: boolean;
  underReferences: boolean;
  /** The author defangs, so what they left as it is they hold to be harmless. */
  textDefangs: boolean;
}

// Top-level domains that far more often end the name of a file.
const FILE_ENDING = /\.(?:zip|mov|sh|py|pl|pm|md|rs|so|ps|cab|one|pub|java|ko|ml|mk|tf|map|data)$/;
const CODE_NAME = /^(?:asp|vb|ado)\.net$|^(?:com|org|java|android|system)\./i;
const VERSION_BEFORE =
  /(?:\b(?:versions?|ver|v|build|release|firmware|section|update[ds]? to|upgraded? to)\.?:? ?|[a-z]\/)$/i;
const VERSION_AFTER = /^ (?:and|or) (?:earlier|later|below|above|newer|older)\b/i;
const COMMIT_BEFORE = /\b(?:commit|revision)\W{1,3}$/i;
const LINK_BEFORE =
  /(?:\]\(|\]: |href=["']?|link:|\b(?:see|source|references?|read more|available (?:at|on)|details(?: at)?|contact(?: us)?(?: at)?)\W{1,3})$/i;
const LOCAL_RANGES = new Set([
  'private',
  'loopback',
  'unspecified',
  'linkLocal',
  'broadcast',
  'uniqueLocal',
]);
// Where reports send their readers. Sites that also host anyone's files are not among them.
const REFERENCE_SITES = new Set(
  `abuse.ch any.run bleepingcomputer.com cisa.gov cve.org hybrid-analysis.com misp-project.org
  mitre.org nist.gov securelist.com talosintelligence.com urlscan.io virustotal.com w3.org
  welivesecurity.com wikipedia.org`.split(/\s+/),
);

function isReferenceSite(host: string): boolean {
  return [host, ...parentDomains(host)].some((name) => REFERENCE_SITES.has(name));
}

function doubtOfName({ type, value, written }: Mention, around: Surroundings): string | undefined {
  if (type === 'domain' && FILE_ENDING.test(value)) return 'may be a file name';
  const mixesCase = /[a-z]/.test(written) && /[A-Z]/.test(written.slice(1));
  if (
    type === 'domain' &&
    (CODE_NAME.test(value) || (mixesCase && !/\.(?:com|net|org)$/.test(written)))
  )
    return 'may be the name of a file or a program';
  const isLink =
    LINK_BEFORE.test(around.before) || (type === 'url' && around.after.startsWith('['));
  if (
    isLink ||
    around.underReferences ||
    isReferenceSite(type === 'url' ? hostOfUrl(value) : value)
  )
    return 'may be only a reference';
  if (around.textDefangs && (type === 'url' || !around.standsAlone))
    return 'is not defanged, unlike the rest';
  return undefined;
}

/** Why a value in prose may be no indicator. It completes "It ...". */
export function doubtOf(mention: Mention, around: Surroundings): string | undefined {
  const { type, value, written } = mention;
  if (isDefanged(written)) return undefined;
  switch (type) {
    case 'domain':
    case 'url':
    case 'email':
      return doubtOfName(mention, around);
    case 'ipv4':
    case 'ipv6':
    case 'cidr':
      if (
        type === 'ipv4' &&
        (VERSION_BEFORE.test(around.before) ||
          VERSION_AFTER.test(around.after) ||
          (/^\d\.\d\.\d\./.test(value) && !around.standsAlone))
      )
        return 'may be a version number';
      return LOCAL_RANGES.has(ipaddr.parse(value.replace(/\/.*/, '')).range())
        ? 'is a local address'
        : undefined;
    case 'wallet':
      return checkWallet(value).valid ? undefined : 'has no valid checksum';
    default:
      return COMMIT_BEFORE.test(around.before) ? 'may be a commit' : undefined;
  }
}
