import { normalDeclared, type Declared } from '../../indicators/declared-type';
import { normalIdentifier, type TypedValue } from '../../indicators/normal-form';
import type { ReadReport } from '../../text/read-report';

const ATTRIBUTE_TYPES: Record<Declared, string> = {
  network: 'ip ip-src ip-dst domain hostname url uri onion-address',
  email: 'email email-src email-reply-to whois-registrant-email dns-soa-email',
  digest: 'md5 sha1 sha256 x509-fingerprint-md5 x509-fingerprint-sha1 x509-fingerprint-sha256',
  ja3: 'ja3-fingerprint-md5',
  ja4: 'ja4-fingerprint ja4',
  wallet: 'btc xmr dash',
};

const DECLARED = new Map(
  Object.entries(ATTRIBUTE_TYPES).flatMap(([declared, types]) =>
    types.split(' ').map((type) => [type, declared as Declared]),
  ),
);

/** The indicators in an attribute. A composite such as `domain|ip` may hold two. */
export function attributeValues(type: string, value: string, report: ReadReport): TypedValue[] {
  // MISP has no type for most coins, nor for a JA4 outside its object, so those come as text.
  const untyped = type === 'text' ? normalIdentifier(value) : undefined;
  if (untyped?.type === 'wallet' || untyped?.type === 'ja4') return [untyped];
  const types = (type === 'malware-sample' ? 'filename|md5' : type).split('|', 2);
  if (!types.some((one) => DECLARED.has(one))) {
    report.tally('Attributes that hold no type of indicator', type);
    return [];
  }
  // The last bar, since a file name may hold one too.
  const bar = types.length > 1 ? value.lastIndexOf('|') : -1;
  const parts = bar < 0 ? [value, value] : [value.slice(0, bar), value.slice(bar + 1)];
  return types.flatMap((one, index) => {
    const [declared, written = ''] = [DECLARED.get(one), parts[index]];
    if (!declared) return [];
    const found = normalDeclared(
      declared,
      one.startsWith('x509') ? written.replaceAll(':', '') : written,
    );
    if (!found) report.skipPart('Values that are not of their stated type were skipped', written);
    return found ?? [];
  });
}
