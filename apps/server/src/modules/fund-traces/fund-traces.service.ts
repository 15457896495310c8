import { Injectable } from '@nestjs/common';
import { SECOND, type FundsTrace, type TraceRequest } from '@parapet/core';
import { ExplorerFailure, RequestBudget, Tracer } from '@parapet/engines';
import { Audit } from '../../platform/audit/audit';
import { Database } from '../../platform/database/database';
import { currentOrganisation, type Scope } from '../../platform/database/scope';
import { Refusal } from '../../platform/http/refusal';
import { AddressScreening } from '../addresses/screening/address-screening';
import type { ChainReader } from '../explorers/chain-reader';
import { kindFor } from '../explorers/explorer-kinds';
import { Explorers } from '../explorers/explorers';

/** Enough for the largest budget at a hosted explorer's pace, and less than clients wait. */
const LONGEST_TRACE = 180 * SECOND;

@Injectable()
export class FundTracesService {
  constructor(
    private readonly database: Database,
    private readonly explorers: Explorers,
    private readonly screening: AddressScreening,
    private readonly audit: Audit,
  ) {}

  async run(scope: Scope, request: TraceRequest, signal: AbortSignal): Promise<FundsTrace> {
    const organisationId = currentOrganisation(scope);
    const [given] = await this.screening.screenTyped(scope, 'address', [request.address]);
    if (!given?.currency || !given.network || !given.valid)
      throw Refusal.invalid({ address: [given?.reason ?? 'This is not an address'] });
    const { address, currency } = given;
    const reader = await this.readerFor(currency, given.network);
    const { hops, requests } = request;
    const explorer = reader.explorer.name;
    // First, because the explorer is told the address however the trace ends.
    await this.database.write(scope, (tx) => {
      const target = { id: null, name: address, organisationId };
      return this.audit.record(tx, 'funds.trace', target, { explorer, hops, requests });
    });

    const budget = new RequestBudget(requests, AbortSignal.timeout(LONGEST_TRACE));
    try {
      const traced = await reader.use({ signal, onRequest: () => budget.spend() }, (source) =>
        new Tracer(address, {
          hops,
          source,
          budget,
          screen: (addresses) => this.screening.screen(scope, addresses),
        }).run(),
      );
      return { address, currency, explorer, ...traced };
    } catch (error) {
      if (signal.aborted) throw new Refusal(499, 'trace_abandoned', 'The caller has gone');
      if (!(error instanceof ExplorerFailure)) throw error;
      throw new Refusal(502, 'explorer_failed', `${explorer}: ${error.message}`);
    }
  }

  private async readerFor(currency: string, network: string): Promise<ChainReader> {
    const reader = await this.explorers.forChain(currency, network);
    if (reader) return reader;
    if (currency === 'xmr')
      throw Refusal.conflict("Monero hides who pays whom, so an address's history cannot be read");
    throw Refusal.conflict(
      kindFor(currency)
        ? `No explorer is set for ${currency.toUpperCase()} on ${network}. An administrator can set one`
        : 'Funds can be followed only on Bitcoin and Ethereum',
    );
  }
}
