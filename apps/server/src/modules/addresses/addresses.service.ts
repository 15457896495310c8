import { Injectable } from '@nestjs/common';
import type { RiskLevel, TrackedAnalysis } from '@parapet/core';
import { checkWallet, normalIndicator } from '@parapet/engines';
import type { Scope } from '../../platform/database/scope';
import { IndicatorsService } from '../indicators/indicators.service';

const NO_LISTS = 'Sanctions and indicator lists: none with wallet addresses has been imported';
const NO_HISTORY = 'Transactions and counterparties: no blockchain was consulted';

function riskLevel(isListed: boolean, wasScreened: boolean): RiskLevel {
  if (isListed) return 'high';
  return wasScreened ? 'low' : 'unknown';
}

@Injectable()
export class AddressesService {
  constructor(private readonly indicators: IndicatorsService) {}

  /** An invalid address is screened too, since official lists hold some, but is never `low`. */
  async analyze(scope: Scope, address: string): Promise<TrackedAnalysis> {
    const { valid, ...check } = checkWallet(address);
    const listings = await this.indicators.listings(
      scope,
      normalIndicator(address)?.value ?? address,
    );
    const sources = listings.map(({ source }) => source);
    const lists = [...new Set([...(await this.indicators.walletLists(scope)), ...sources])];
    return {
      address,
      valid,
      reason: null,
      currency: null,
      network: null,
      kind: null,
      requestedAmount: null,
      ...check,
      riskLevel: riskLevel(listings.length > 0, valid && lists.length > 0),
      findings: listings.map(({ source, note, claimedAt }) => ({
        kind: 'indicator',
        subject: null,
        riskLevel: 'high',
        list: source,
        listedAt: claimedAt,
        message: `Listed by ${source}${note && `, which says "${note}"`}`,
      })),
      walletId: null,
      checked: lists,
      unchecked: lists.length > 0 ? [NO_HISTORY] : [NO_LISTS, NO_HISTORY],
    };
  }
}
