import type { Declared } from '../../indicators/declared-type';

// The first that fits. STIX has no words for JA3, JA4 or wallets, so each publisher has its own.
const PATHS: readonly [RegExp, Declared][] = [
  [/(?:^|[:._-])ja3s?(?:[_-](?:hash|fingerprint|md5))*(?::value|:hash)?$/, 'ja3'],
  [/(?:^|[:._-])ja4(?:[_-](?:hash|fingerprint))*(?::value|:hash)?$/, 'ja4'],
  [/^[\w-]*(?:wallet|cryptocurrency|bitcoin|btc)[\w-]*:(?:value|address)$/, 'wallet'],
  [/^(?:file|artifact|x509-certificate):hashes\.(?:md5|sha[_-]?(?:1|256))$/, 'digest'],
  [/(?:binary|image|body_raw)_ref\.hashes\.(?:md5|sha[_-]?(?:1|256))$/, 'digest'],
  [/^(?:ipv[46]-addr|domain-name|url|(?:x-opencti-)?hostname):value$/, 'network'],
  [/^domain-name:resolves_to_refs\.value$/, 'network'],
  [/^network-traffic:(?:(?:src|dst)_ref\.value|.*\.request_header\.host)$/, 'network'],
  // Those to whom a message went are its victims.
  [/^email-addr:value$|^email-message:(?:from|sender)_ref\.value$/, 'email'],
  [/^email-message:additional_header_fields\.reply[_-]to$/, 'email'],
];
const MAX_PATH_LENGTH = 200;

/** What a path in lower case, such as `file:hashes.sha-256`, says its value is. */
export function declaredByPath(path: string): Declared | undefined {
  return path.length > MAX_PATH_LENGTH ? undefined : PATHS.find(([shape]) => shape.test(path))?.[1];
}
