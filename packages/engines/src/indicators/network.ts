import ipaddr from 'ipaddr.js';

const OCTET = String.raw`(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)`;
const NORMAL_IPV4 = new RegExp(String.raw`^(?:${OCTET}\.){3}${OCTET}$`);
const PADDED_IPV4 = /^(?:\d{1,3}\.){3}\d{1,3}$/;
const CIDR = /^([\da-f:.]+)\/(\d{1,3})$/i;
const MAPPED_PREFIX_BITS = 96;

export function isNormalIpv4(text: string): boolean {
  return NORMAL_IPV4.test(text);
}

/** Lists pad octets so that they sort, so a leading zero is decimal here, never octal. */
export function normalIpv4(text: string): string | undefined {
  if (isNormalIpv4(text)) return text;
  if (!PADDED_IPV4.test(text)) return undefined;
  const unpadded = text.split('.').map(Number).join('.');
  return isNormalIpv4(unpadded) ? unpadded : undefined;
}

/** RFC 5952's form, except that an IPv4 address mapped into IPv6 is that IPv4 address. */
export function normalIpv6(text: string): string | undefined {
  const [address = ''] = text.split('%');
  if (!address.includes(':') || !ipaddr.IPv6.isValid(address)) return undefined;
  return ipaddr.process(address).toString();
}

export function normalAddress(text: string): string | undefined {
  return normalIpv4(text) ?? normalIpv6(text);
}

export function addressBits(address: string): 32 | 128 {
  return address.includes(':') ? 128 : 32;
}

/** The network of this prefix length that holds an address in normal form. */
export function networkOf(address: string, prefix: number): string {
  const family = addressBits(address) === 32 ? ipaddr.IPv4 : ipaddr.IPv6;
  return `${family.networkAddressFromCIDR(`${address}/${prefix}`).toString()}/${prefix}`;
}

/** Clears the host bits. A network of one address is that address. */
export function normalNetwork(text: string): string | undefined {
  const [, written = '', length] = CIDR.exec(text) ?? [];
  const address = normalAddress(written);
  if (address === undefined) return undefined;
  const bits = addressBits(address);
  const prefix = Number(length) - (bits < addressBits(written) ? MAPPED_PREFIX_BITS : 0);
  if (prefix < 0 || prefix > bits) return undefined;
  return prefix === bits ? address : networkOf(address, prefix);
}
