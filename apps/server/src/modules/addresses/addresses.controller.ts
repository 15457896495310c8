import { Controller } from '@nestjs/common';
import {
  api,
  mayCall,
  type CryptoSummary,
  type CryptoTransaction,
  type CryptoWallet,
  type Page,
  type RansomwarePayment,
  type TrackedAnalysis,
} from '@parapet/core';
import { grantFor } from '../../platform/access/caller';
import { Input, Route, type Call } from '../../platform/http/route';
import { Ledger } from './ledger';
import { WalletsService } from './wallets.service';

const {
  addresses,
  cryptoWallets: wallets,
  cryptoTransactions: transactions,
  ransomwarePayments: payments,
} = api;

@Controller()
export class AddressesController {
  constructor(
    private readonly service: WalletsService,
    private readonly ledger: Ledger,
  ) {}

  @Route(addresses.analyze)
  analyze(
    @Input() { caller, scope, body }: Call<typeof addresses.analyze>,
  ): Promise<TrackedAnalysis> {
    const { role } = grantFor(caller, scope.organisationId);
    const mayTrack = scope.organisationId !== null && mayCall({ ...caller, role }, wallets.update);
    return this.service.analyze(scope, body.address, mayTrack);
  }

  @Route(wallets.list)
  list(@Input() { scope, query }: Call<typeof wallets.list>): Promise<Page<CryptoWallet>> {
    return this.service.list(scope, query);
  }

  @Route(wallets.summary)
  summary(@Input() { scope }: Call<typeof wallets.summary>): Promise<CryptoSummary> {
    return this.ledger.summary(scope);
  }

  @Route(wallets.get)
  get(@Input() { scope, params }: Call<typeof wallets.get>): Promise<CryptoWallet> {
    return this.service.get(scope, params.id);
  }

  @Route(wallets.update)
  update(@Input() { scope, params, body }: Call<typeof wallets.update>): Promise<CryptoWallet> {
    return this.service.update(scope, params.id, body);
  }

  @Route(wallets.readHistory)
  readHistory(@Input() { scope, params }: Call<typeof wallets.readHistory>): Promise<CryptoWallet> {
    return this.service.readHistory(scope, params.id);
  }

  @Route(wallets.remove)
  remove(@Input() { scope, params }: Call<typeof wallets.remove>): Promise<void> {
    return this.service.remove(scope, params.id);
  }

  @Route(transactions.list)
  transactions(
    @Input() { scope, query }: Call<typeof transactions.list>,
  ): Promise<Page<CryptoTransaction>> {
    return this.ledger.transactions(scope, query);
  }

  @Route(payments.list)
  payments(
    @Input() { scope, query }: Call<typeof payments.list>,
  ): Promise<Page<RansomwarePayment>> {
    return this.ledger.payments(scope, query);
  }
}
