import { Injectable } from '@nestjs/common';
import type { TrackedAnalysis } from '@parapet/core';
import { screenAddress } from '@parapet/engines';
import type { Scope } from '../../platform/database/scope';
import { IndicatorsService } from '../indicators/indicators.service';

@Injectable()
export class AddressesService {
  constructor(private readonly indicators: IndicatorsService) {}

  async analyze(scope: Scope, address: string): Promise<TrackedAnalysis> {
    const listings = await this.indicators.walletListings(scope, [address]);
    const lists = await this.indicators.walletLists(scope);
    return { ...screenAddress(address, listings, lists), walletId: null };
  }
}
