import { Injectable } from '@nestjs/common';
import { MINUTE, type Explorer } from '@parapet/core';
import { ExplorerFailure, type MadeChain } from '@parapet/engines';
import { Organisations } from '../../platform/access/organisations';
import { InstallKey } from '../../platform/config/install-key';
import { Database } from '../../platform/database/database';
import { SYSTEM_SCOPE } from '../../platform/database/scope';
import { LiveBus } from '../../platform/live/live-bus';
import { Outbound } from '../../platform/outbound/outbound';
import { Clock } from '../../platform/time/clock';
import { ChainReader, type Connection } from './chain-reader';
import { kindFor, KINDS } from './explorer-kinds';
import { ExplorerLine } from './explorer-line';
import { ExplorerRow } from './explorer.entity';

export const KEY_PURPOSE = 'explorer';
/** Spares a write for each wallet that is polled. */
const ANSWER_NOTED_EVERY = MINUTE;

const SIMULATED = { name: 'Simulated chain', network: 'mainnet', hosted: false, automatic: true };

export type ChainExplorer = ChainReader['explorer'] & Pick<Explorer, 'currency'>;

export function toExplorer({ sealedKey, ...row }: ExplorerRow): Explorer {
  const { currency } = KINDS[row.kind];
  return { ...row, name: new URL(row.url).host, currency, hasKey: sealedKey !== null };
}

/** Gives other modules the readers of the chains for which an explorer is set. */
@Injectable()
export class Explorers {
  /** By the explorer's id, which changes with its settings. */
  private readonly connections = new Map<string, Omit<Connection, 'report'>>();
  private readonly simulated = new Map<string, MadeChain>();

  constructor(
    private readonly database: Database,
    private readonly organisations: Organisations,
    private readonly outbound: Outbound,
    private readonly installKey: InstallKey,
    private readonly live: LiveBus,
    private readonly clock: Clock,
  ) {}

  /** Those that `forChain` reads, the demo's among them. */
  async all(): Promise<ChainExplorer[]> {
    const rows = await this.database.read(SYSTEM_SCOPE).of(ExplorerRow).find();
    const simulated = [...this.simulated.keys()].map((currency) => ({ ...SIMULATED, currency }));
    return [...simulated, ...rows.map(toExplorer)];
  }

  /** Null when none is set. Nothing is asked of the explorer until the reader is used. */
  async forChain(currency: string, network: string): Promise<ChainReader | null> {
    const chain = network === 'mainnet' && this.simulated.get(currency);
    if (chain) return this.simulatedReader(chain);
    const kind = kindFor(currency);
    const table = this.database.read(SYSTEM_SCOPE).of(ExplorerRow);
    const row = kind && (await table.findOne({ kind, network }));
    return row ? this.readerOf(row) : null;
  }

  /** For the demo: a currency's main network is read from a chain in memory. */
  simulate(currency: string, chain: MadeChain): void {
    this.simulated.set(currency, chain);
  }

  readerOf(row: ExplorerRow): ChainReader {
    const connection = this.connections.get(row.id) ?? this.connect(row);
    this.connections.set(row.id, connection);
    const report: Connection['report'] = (failure) => this.note(row, failure);
    return new ChainReader(toExplorer(row), { ...connection, report }, this.clock);
  }

  forget(id: string): void {
    this.connections.delete(id);
  }

  private connect(row: ExplorerRow): Omit<Connection, 'report'> {
    const key = row.sealedKey && this.installKey.unseal(KEY_PURPOSE, row.sealedKey);
    const line = new ExplorerLine(
      row,
      key,
      // The operator chose it, for every organisation.
      async (request) => this.outbound.request((await this.organisations.operator()).id, request),
      this.clock,
    );
    return {
      rates: new Map(),
      open: (asking) => {
        if (row.sealedKey && !key) {
          throw new ExplorerFailure(
            "The explorer's key was encrypted with another install's secret. Give it again",
          );
        }
        return KINDS[row.kind].open((path, query = {}) => line.ask(path, query, asking));
      },
    };
  }

  private simulatedReader(chain: MadeChain): ChainReader {
    return new ChainReader(
      SIMULATED,
      {
        rates: new Map(),
        open: ({ onRequest }) => chain.source(onRequest),
        report: () => Promise.resolve(),
      },
      this.clock,
    );
  }

  private async note(row: ExplorerRow, failure: ExplorerFailure | null): Promise<void> {
    const lastError = failure?.message ?? null;
    const isRecent = (row.lastAnswerAt ?? '') > this.clock.iso(-ANSWER_NOTED_EVERY);
    if (lastError === row.lastError && (failure || isRecent)) return;
    const changes = { lastError, ...(!failure && { lastAnswerAt: this.clock.iso() }) };
    Object.assign(row, changes);
    await this.database.write(SYSTEM_SCOPE, async (tx) => {
      await tx.of(ExplorerRow).update({ id: row.id }, changes);
      this.live.changed(tx, ['explorers'], { organisationId: null });
    });
  }
}
