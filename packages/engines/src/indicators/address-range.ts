import ipaddr from 'ipaddr.js';
import { addressBits, normalAddress } from './network';
import { normalIndicator, type TypedValue } from './normal-form';

const RANGE = /^([\da-f.:]{3,45})(?: ?[-–] ?| to )([\da-f.:]{3,45})$/i;

function numberOf(address: string): bigint {
  return BigInt(`0x${Buffer.from(ipaddr.parse(address).toByteArray()).toString('hex')}`);
}

function addressOf(number: bigint, bits: number): string {
  const bytes = Buffer.from(number.toString(16).padStart(bits / 4, '0'), 'hex');
  return ipaddr.fromByteArray([...bytes]).toString();
}

/** `first-last` as the fewest networks that cover just that. */
export function networksOfRange(text: string): TypedValue[] | undefined {
  const [first, last] = RANGE.exec(text)?.slice(1).map(normalAddress) ?? [];
  if (!first || !last || addressBits(first) !== addressBits(last)) return undefined;
  const [bits, end] = [addressBits(first), numberOf(last)];
  const networks: TypedValue[] = [];
  for (let start = numberOf(first); start <= end;) {
    let [size, prefix]: [bigint, number] = [1n, bits];
    while (start % (size * 2n) === 0n && start + size * 2n - 1n <= end)
      [size, prefix] = [size * 2n, prefix - 1];
    const network = normalIndicator(`${addressOf(start, bits)}/${prefix}`);
    if (network) networks.push(network);
    start += size;
  }
  return networks.length > 0 ? networks : undefined;
}
