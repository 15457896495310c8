import { X509Certificate } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { CommandError } from './exit';
import { reasonOf } from './failure';

const MAX_BYTES = 2_000_000;
const PEM = /-----BEGIN CERTIFICATE-----[^-]*(?:-----END CERTIFICATE-----)?/g;

function readSmall(file: string): Buffer {
  const found = statSync(file);
  if (!found.isFile() && !found.isFIFO()) throw new Error('it is not a file');
  if (found.size > MAX_BYTES) throw new Error('it is larger than the limit of 2 MB');
  return readFileSync(file);
}

function certificatesIn(bytes: Buffer): string {
  // PEM is ASCII, so without its zero bytes UTF-16 reads the same.
  const blocks = bytes.toString('latin1').replaceAll('\0', '').replace(/\r\n?/g, '\n').match(PEM);
  try {
    return (blocks ?? [bytes]).map((each) => new X509Certificate(each).toString()).join('');
  } catch {
    throw new Error(blocks ? 'a certificate in it is damaged' : 'it holds no certificate');
  }
}

/** As PEM, from PEM or DER. Node itself passes over what it cannot read, and then trusts nothing. */
export function readAuthorities(file: string): string {
  try {
    return certificatesIn(readSmall(file));
  } catch (error) {
    throw new CommandError(`Cannot take a private authority from ${file}: ${reasonOf(error)}`);
  }
}
