import type { SystemFacts } from '../findings';
import { placesOf, type DumpWindow } from '../windows';
import type { Search } from './search';

const BEFORE_BYTES = 24;
const AFTER_BYTES = 300;
const ENOUGH_SIGHTINGS = 50;

interface Clue {
  system: string;
  /** A short piece of the pattern that starts with a rare letter, which is the quickest to find. */
  needle: string;
  /** Of the text around the needle. Its first group names the kernel or build. */
  pattern: RegExp;
}

const WINDOWS_BUILD = /(?<![\d.])(\d{4,5}\.(?:\d+\.)?(?:amd64|arm64|x86)fre\.\w+\.\d{6}-\d{4})/;

const CLUES = (
  [
    { system: 'Linux', needle: 'x versi', pattern: /Linux version (\d+\.\d+[!-~]*)[ -~]*/ },
    {
      system: 'macOS',
      needle: 'win Ker',
      pattern: /(Darwin Kernel Version \d+[\d.]*)[ -~]*/,
    },
    { system: 'Windows', needle: '4fre.', pattern: WINDOWS_BUILD },
    { system: 'Windows', needle: '6fre.', pattern: WINDOWS_BUILD },
    { system: 'Windows', needle: 'Root\\', pattern: /\\SystemRoot\\system32\\/i },
    { system: 'Windows', needle: 'krnl.', pattern: /ntoskrnl\.(?:exe|pdb)/ },
  ] satisfies Clue[]
).map((clue) => ({ ...clue, needle: Buffer.from(clue.needle) }));

const ARCHITECTURES: [RegExp, string][] = [
  [/amd64|x86[_-]64/i, 'x64'],
  [/arm64|aarch64/i, 'arm64'],
  [/x86|i[3-6]86/, 'x86'],
];

function commonest(values: (string | null)[]): string | null {
  const known = values.filter((value) => value !== null);
  const times = (value: string): number => known.filter((other) => other === value).length;
  return known.toSorted((a, b) => times(b) - times(a))[0] ?? null;
}

/** Tells the system of a dump that has no header to say it. One machine may hold another's files, so the clues vote. */
export class SystemSearch implements Search<SystemFacts> {
  private readonly sightings: SystemFacts[] = [];

  see(window: DumpWindow): void {
    for (const { system, needle, pattern } of CLUES) {
      if (this.isSettled()) return;
      let taken = 0;
      for (const at of placesOf(needle, window)) {
        const around = window.bytes.toString('latin1', at - BEFORE_BYTES, at + AFTER_BYTES);
        const [text, profile = null] = pattern.exec(around) ?? [];
        if (text === undefined) continue;
        const architecture = ARCHITECTURES.find(([name]) => name.test(text))?.[1] ?? null;
        this.sightings.push({ operatingSystem: system, profile, architecture });
        // One file that repeats a name must not decide alone.
        if (++taken === 3) break;
      }
    }
  }

  finish(): SystemFacts {
    const naming = this.sightings.filter(({ profile }) => profile !== null);
    const voters = naming.length > 0 ? naming : this.sightings;
    const operatingSystem = commonest(voters.map((facts) => facts.operatingSystem));
    const own = voters.filter((facts) => facts.operatingSystem === operatingSystem);
    return {
      operatingSystem,
      profile: commonest(own.map(({ profile }) => profile)),
      architecture: commonest(own.map(({ architecture }) => architecture)),
    };
  }

  private isSettled(): boolean {
    return this.sightings.filter(({ profile }) => profile !== null).length >= ENOUGH_SIGHTINGS;
  }
}
