import { Injectable } from '@nestjs/common';
import type { RansomwarePayment } from '@parapet/core';
import type { Scope } from '../../platform/database/scope';
import { Atlases } from '../knowledge/atlases';
import type { PaymentRow } from './wallet.entity';

export type Attributor = (payment: PaymentRow) => RansomwarePayment;

@Injectable()
export class Campaigns {
  constructor(private readonly atlases: Atlases) {}

  /** Names the one campaign, or else the one actor, that is or uses a payment's family. It never guesses among several. */
  async attributor(scope: Scope): Promise<Attributor> {
    const atlas = await this.atlases.of(scope);
    return (payment) => {
      const related = atlas
        .named(payment.ransomwareFamily)
        .flatMap((thing) =>
          thing.type === 'malware'
            ? thing.ties.filter(({ type }) => type === 'uses').map(({ other }) => other)
            : [thing],
        );
      const [only] =
        ['campaign', 'actor']
          .map(
            (wanted) =>
              new Set(related.filter(({ type }) => type === wanted).map(({ name }) => name)),
          )
          .find(({ size }) => size === 1) ?? [];
      return { ...payment, campaignId: only ?? null };
    };
  }
}
