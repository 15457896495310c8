import { writeFileSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sha256 } from '@noble/hashes/sha2.js';
import { keccak_256 } from '@noble/hashes/sha3.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { runCli } from '@parapet/testkit/program';
import { bech32, bech32m, createBase58check } from '@scure/base';
import type { AddressFinding } from '@parapet/core';
import { addListing, listingFinding, screenAddress, walletKey } from '@parapet/engines';
import { costOf, percentile, type Benchmark } from './benchmark';

const ADDRESSES = 100_000;
const ONE_LISTED_IN = 10;
const RUNS = 5;

const base58check = createBase58check(sha256);

function checksummed(digits: string): string {
  const hash = bytesToHex(keccak_256(utf8ToBytes(digits)));
  return digits.replace(/[a-f]/g, (letter, at: number) =>
    hash.charAt(at) >= '8' ? letter.toUpperCase() : letter,
  );
}

const SPELLINGS: ((hash: Uint8Array) => string)[] = [
  (hash) => base58check.encode(Uint8Array.of(0x00, ...hash.subarray(12))),
  (hash) => base58check.encode(Uint8Array.of(0x05, ...hash.subarray(12))),
  (hash) => base58check.encode(Uint8Array.of(0x41, ...hash.subarray(12))),
  (hash) => bech32.encode('bc', [0, ...bech32.toWords(hash.subarray(12))]),
  (hash) => bech32.encode('bc', [0, ...bech32.toWords(hash)]),
  (hash) => bech32m.encode('bc', [1, ...bech32.toWords(hash)]),
  (hash) => `0x${checksummed(bytesToHex(hash.subarray(12)))}`,
];

/** The least that verifies each checksum, given that every address is valid. */
function decodes(address: string): boolean {
  if (address.startsWith('0x'))
    return address.endsWith(checksummed(address.slice(2).toLowerCase()));
  if (!address.startsWith('bc1')) return base58check.decode(address).length > 0;
  const decoded = (address[3] === 'q' ? bech32 : bech32m).decodeUnsafe(address);
  return decoded ? bech32.fromWords(decoded.words.slice(1)).length > 0 : false;
}

function cpuMillisecondsOf(work: () => void): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

function expectCount(count: number, expected: number): void {
  if (count !== expected) throw new Error(`Counted ${count} addresses in place of ${expected}`);
}

async function commandMilliseconds(all: string[], listed: string[]): Promise<number> {
  const cwd = await mkdtemp(join(tmpdir(), 'parapet-bench-'));
  try {
    writeFileSync(join(cwd, 'sanctioned.txt'), listed.join('\n'));
    const { cpu } = await costOf(async () => {
      const args = ['address', 'analyze', '--list', 'sanctioned.txt'];
      const { stdout } = await runCli(args, { cwd, input: all.join('\n') });
      expectCount(stdout.split('\tSanctioned').length - 1, listed.length);
    });
    return cpu * 1000;
  } finally {
    await rm(cwd, { recursive: true });
  }
}

export const addresses: Benchmark = {
  name: 'addresses',
  title: `CPU time of screening 100,000 addresses offline against 10,000, median of ${RUNS}`,
  async run() {
    const all = Array.from(
      { length: ADDRESSES },
      (_, at) => SPELLINGS[at % SPELLINGS.length]?.(sha256(utf8ToBytes(String(at)))) ?? '',
    );
    const listed = all.filter((_, at) => at % ONE_LISTED_IN === 0);
    const lists = [{ name: 'List', sanctions: true, ransomware: false }];
    const screen = (): void => {
      const finding = listingFinding('List', new Date(0).toISOString(), { tags: ['sanctions'] });
      const listings = new Map<string, AddressFinding[]>();
      for (const address of listed) addListing(listings, walletKey(address), finding);
      const unlisted = all.filter(
        (address) => screenAddress(address, listings, lists).riskLevel === 'low',
      );
      expectCount(unlisted.length, ADDRESSES - listed.length);
    };
    const [decoding, screening, command]: [number[], number[], number[]] = [[], [], []];
    for (let run = 0; run < RUNS; run++) {
      decoding.push(cpuMillisecondsOf(() => expectCount(all.filter(decodes).length, ADDRESSES)));
      screening.push(cpuMillisecondsOf(screen));
      command.push(await commandMilliseconds(all, listed));
    }
    const peer = { label: 'only decoding', value: percentile(decoding, 50) };
    return [
      {
        ours: { label: 'screening', value: percentile(screening, 50) },
        peer,
        unit: 'ms',
        target: 2,
      },
      { ours: { label: 'the whole command', value: percentile(command, 50) }, peer, unit: 'ms' },
    ];
  },
};
