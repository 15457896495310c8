import { formatCount, pluralise } from '@parapet/core';
import { checkWallet } from '../wallets/check';

/** Notices what is odd about a list's wallets. All are kept: screening trusts no label or format. */
export class WalletTally {
  private readonly coins = new Map<string, number>();
  private readonly invalidLines: number[] = [];

  add(address: string, line: number): void {
    const check = checkWallet(address);
    if (check.valid) this.coins.set(check.currency, (this.coins.get(check.currency) ?? 0) + 1);
    else this.invalidLines.push(line);
  }

  warnings(): string[] {
    const warnings: string[] = [];
    if (this.coins.size > 1) {
      const coins = Array.from(
        this.coins,
        ([currency, count]) => `${formatCount(count)} ${currency.toUpperCase()}`,
      );
      warnings.push(`The list mixes coins (${coins.join(', ')}). Every address is screened.`);
    }
    const [firstLine] = this.invalidLines;
    if (firstLine !== undefined) {
      const some = pluralise(this.invalidLines.length, 'wallet address is', 'wallet addresses are');
      warnings.push(
        `${some} mistyped or of an unknown coin, first on line ${firstLine}. Every address is screened.`,
      );
    }
    return warnings;
  }
}
