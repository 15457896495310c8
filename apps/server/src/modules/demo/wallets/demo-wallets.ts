import { Injectable } from '@nestjs/common';
import { DAY, type CryptoWallet, type NewAddressLabel } from '@parapet/core';
import type { MadeChain } from '@parapet/engines';
import type { Scope } from '../../../platform/database/scope';
import { Clock } from '../../../platform/time/clock';
import { LabelsService } from '../../addresses/screening/labels.service';
import { WalletsService } from '../../addresses/wallets.service';
import { CaseReader } from '../../cases/case-reader';
import { Explorers } from '../../explorers/explorers';
import { ImportsService } from '../../imports/imports.service';
import type { DemoPart } from '../demo-part';
import { ADDRESSES, bitcoinStory, etherStory, payAnotherRansom } from './demo-chains';

const LABELS: NewAddressLabel[] = [
  { address: ADDRESSES.treasury, kind: 'own', name: 'Larkspur treasury' },
  { address: ADDRESSES.exchange, kind: 'exchange', name: 'Imaginary Exchange' },
  { address: ADDRESSES.mixer, kind: 'mixer', name: 'Notional Mixer' },
];
const NOTE = 'A fictional wallet on a simulated chain.';
const DEMO_CASES = 3;

/** Wallets on chains that exist only in memory, and a ransom that is paid while they are watched. */
@Injectable()
export class DemoWallets implements DemoPart {
  /** Until the last ransom has been paid on it. */
  private bitcoin: MadeChain | null = null;

  constructor(
    private readonly wallets: WalletsService,
    private readonly labels: LabelsService,
    private readonly explorers: Explorers,
    private readonly cases: CaseReader,
    private readonly imports: ImportsService,
    private readonly clock: Clock,
  ) {}

  async open(scope: Scope): Promise<void> {
    const first = await this.find(scope, ADDRESSES.treasury);
    const origin = Date.parse(first?.addedAt ?? this.clock.iso());
    const bitcoin = bitcoinStory(origin);
    this.explorers.simulate('btc', bitcoin);
    this.explorers.simulate('eth', etherStory(origin));
    if (await this.find(scope, ADDRESSES.ransom)) payAnotherRansom(bitcoin);
    else this.bitcoin = bitcoin;
  }

  async advance(scope: Scope, signal: AbortSignal): Promise<void> {
    if (!this.bitcoin) return;
    if ((await this.labels.list(scope, { limit: 1 })).total === 0) await this.begin(scope, signal);
    // A ransom opens a case, and the demo's own cases are made only while there is none.
    if ((await this.cases.list(scope, { status: 'all', limit: 1 })).total < DEMO_CASES) return;
    const ransom = await this.find(scope, ADDRESSES.ransom);
    if (!ransom) return this.track(scope, ADDRESSES.ransom);
    if (ransom.history !== 'read') return;
    payAnotherRansom(this.bitcoin);
    this.bitcoin = null;
    await this.wallets.readHistory(scope, ransom.id);
  }

  private async begin(scope: Scope, signal: AbortSignal): Promise<void> {
    const createdAt = this.clock.iso(-30 * DAY);
    const report = { address: ADDRESSES.ransom, blockchain: 'bitcoin', family: 'FoldLock' };
    for (const [name, text] of Object.entries({
      'demo-sanctions.txt': `${ADDRESSES.broker}\n`,
      'demo-ether-sanctions.txt': `${ADDRESSES.etherBroker}\n`,
      'demo-ransom-reports.json': JSON.stringify({
        result: [{ ...report, createdAt, transactions: [] }],
      }),
    }))
      await this.imports.importFile(scope, { name, bytes: [Buffer.from(text)] }, signal);
    for (const label of LABELS) await this.labels.set(scope, label);
    for (const address of [
      ADDRESSES.treasury,
      ADDRESSES.etherTreasury,
      ADDRESSES.broker,
      ADDRESSES.gang,
    ])
      await this.track(scope, address);
  }

  private async track(scope: Scope, address: string): Promise<void> {
    const { walletId } = await this.wallets.analyze(scope, address, true);
    if (walletId) await this.wallets.update(scope, walletId, { ownTags: ['demo'], note: NOTE });
  }

  private async find(scope: Scope, address: string): Promise<CryptoWallet | undefined> {
    return (await this.wallets.list(scope, { q: `address:${address}`, limit: 1 })).items[0];
  }
}
