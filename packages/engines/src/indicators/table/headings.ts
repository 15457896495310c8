import type { Declared } from '../declared-type';

/** What a column holds. `value` is an indicator of any type, and a `Declared` one of that type. */
export type Role =
  | Declared
  | 'value'
  | 'url'
  | 'rangeStart'
  | 'rangeEnd'
  | 'type'
  | 'confidence'
  | 'tlp'
  | 'firstSeen'
  | 'lastSeen'
  | 'expiresAt'
  | 'tags'
  | 'group'
  | 'note'
  | 'link'
  | 'actionable';

// All of these are tried on `keyOf` a text, and the first that fits wins.
const TYPE_NAMES: readonly [Declared, RegExp][] = [
  ['ja3', /^ja3s?(?:hash|fingerprint)?(?:md5)?$/],
  ['ja4', /^ja4(?:hash|fingerprint)?$/],
  ['digest', /^(?:file|sample)?(?:hash(?:es)?)?(?:md5|sha1|sha256|hash(?:es)?)(?:hash|sum)?$/],
  ['email', /^(?:sender)?e?mail(?:s|addr|address|src|sender)?$/],
  ['wallet', /^(?:wallet|btc|bitcoin|xmr|monero|eth|crypto(?:currency)?)(?:wallet|address)?$/],
  [
    'network',
    /^(?:dst)?(?:ip(?:v?[46])?(?:s|addr|address|addresses|dst|src|range|port)?|addr|address|cidr|subnet|network|domains?(?:name)?|hosts?(?:name)?|fqdn|c2|c2server)$/,
  ],
];
const URL_NAME = /^ur[li]s?$/;
const OTHER_TYPES =
  /^(?:file(?:name|path)|path|mutex|reg(?:istry)?(?:key)?|cve|yara|link|text|comment|useragent|port|asn?|ssdeep|tlsh|jarm.*|emailsubject|emaildst|(?:filehash)?(?:imp|telf|pe|authenti|v)hash|sha(?:224|384|512))$/;

const ROLES: readonly [Role, RegExp][] = [
  [
    'value',
    /^(?:(?:indicator|ioc|observable|artifact)s?(?:value)?|indicatorsofcompromise|(?:attribute)?value)$/,
  ],
  ['url', URL_NAME],
  ...TYPE_NAMES,
  ['rangeStart', /^(?:start|first|from)(?:ip|address)$|^start$/],
  ['rangeEnd', /^(?:end|last|to)(?:ip|address)$|^end$/],
  ['type', /^(?:indicator|ioc|entity|observable|attribute|data|value)?(?:type|kind)$/],
  ['confidence', /^confidence/],
  ['tlp', /^tlp/],
  ['lastSeen', /^last(?:seen|online|observed|activity)/],
  ['expiresAt', /^expir|^validuntil/],
  [
    'firstSeen',
    /^(?:first(?:seen|observed)|validfrom)|^(?:date)?(?:added|created|detected|listing|reported|published|submission)(?:at|on|date|time)?$|^(?:date|time|timestamp|datetime)(?:utc)?$/,
  ],
  ['group', /^(?:threat)?(?:actor|group)s?$/],
  [
    'tags',
    /^(?:tags?|labels?|category|classification|threat(?:type|name)?|malware(?:family|name|printable)?|family|signature|campaign)$/,
  ],
  [
    'note',
    /^(?:meta)?(?:desc|description|notes?|comments?|details?|context|(?:listing)?reason|title)$/,
  ],
  [
    'link',
    /^(?:references?|ref|link)$|^(?:ref|reference|report|source|meta|.*detail)(?:url|link)$/,
  ],
  ['actionable', /^toids$/],
];

// Who did it, or how much was moved: no list of indicators says that.
const ONLY_IN_LOGS =
  /^(?:(?:src|source|client|remote|orig|idorig)(?:ip|addr|address|host|h|port)|src|client|cip|sport|user(?:name|id|principalname)?|.*bytes.*|packets|(?:http|request|cs)?method|(?:status|response|r)code|duration|pid|process(?:name|id)?|computer(?:name)?|device(?:name|id))$/;
const OFTEN_IN_LOGS =
  /^(?:ts|time|timestamp|datetime|timegenerated|event(?:time|id|type|name)?|action|status|result|level|message|query|qtype|request|path|useragent|proto|protocol|owner|os|department|phone)$/;
const OF_INTELLIGENCE =
  /indicator|ioc|threat|malware|malicious|phish|confidence|tlp|firstseen|listing|classification|actor|campaign|toids|c2|ja[34]/;

function keyOf(text: string): string {
  return text
    .toLowerCase()
    .replace(/\([^()]*\)|^intel::|[^a-z\d]/g, '')
    .replace(/^(?:defanged|malicious|bad)|defanged$/, '');
}

export function roleOf(heading: string): Role | undefined {
  const key = keyOf(heading);
  return ROLES.find(([, name]) => name.test(key))?.[0];
}

/** What a cell of a type column says: `other` for a type that is no indicator's. */
export function typeNamed(word: string): Declared | 'other' | undefined {
  const key = keyOf(word);
  if (key === 'file') return 'digest';
  if (URL_NAME.test(key)) return 'network';
  return OTHER_TYPES.test(key) ? 'other' : TYPE_NAMES.find(([, name]) => name.test(key))?.[0];
}

/** What a column's heading says of its values. A bare "address" may be a host's or a wallet's. */
export function typeOfColumn(heading: string): Declared | undefined {
  const type = typeNamed(heading);
  return type === 'other' || /^addr(?:ess)?$/.test(keyOf(heading)) ? undefined : type;
}

/** What its headings say a table is, if they say. */
export function natureOf(headings: string[]): 'log' | 'intelligence' | undefined {
  const keys = headings.map(keyOf);
  const has = (name: RegExp): boolean => keys.some((key) => name.test(key));
  if (has(ONLY_IN_LOGS)) return 'log';
  if (has(OF_INTELLIGENCE) || (has(/^value$/) && has(/type$/))) return 'intelligence';
  return has(OFTEN_IN_LOGS) ? 'log' : undefined;
}
