import { createHash } from 'node:crypto';

const MODULUS = 2 ** 31 - 1;
const MULTIPLIER = 48_271;

/** Repeatable chance (Lehmer's generator): the same seed throws the same numbers. */
export class Dice {
  private state: number;

  constructor(seed: string) {
    this.state = (createHash('sha256').update(seed).digest().readUInt32BE() % (MODULUS - 1)) + 1;
  }

  between(least: number, most: number): number {
    this.state = (this.state * MULTIPLIER) % MODULUS;
    return least + Math.floor((this.state / MODULUS) * (most - least + 1));
  }

  chance(percent: number): boolean {
    return this.between(1, 100) <= percent;
  }

  pick<T>(choices: readonly [T, ...T[]]): T {
    return choices[this.between(0, choices.length - 1)] ?? choices[0];
  }
}
