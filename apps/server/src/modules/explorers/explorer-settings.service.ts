import { Injectable } from '@nestjs/common';
import {
  api,
  type Explorer,
  type ExplorerSettings,
  type Page,
  type PageQuery,
} from '@parapet/core';
import { ExplorerFailure } from '@parapet/engines';
import { Organisations } from '../../platform/access/organisations';
import { Audit } from '../../platform/audit/audit';
import { InstallKey } from '../../platform/config/install-key';
import { Database, type Transaction } from '../../platform/database/database';
import { organisationScope, type Scope } from '../../platform/database/scope';
import { Refusal } from '../../platform/http/refusal';
import { LiveBus } from '../../platform/live/live-bus';
import { ExplorerRow } from './explorer.entity';
import { Explorers, KEY_PURPOSE, toExplorer } from './explorers';

type ChangeListener = (tx: Transaction) => Promise<unknown>;

@Injectable()
export class ExplorerSettingsService {
  private readonly listeners: ChangeListener[] = [];

  constructor(
    private readonly database: Database,
    private readonly organisations: Organisations,
    private readonly explorers: Explorers,
    private readonly installKey: InstallKey,
    private readonly audit: Audit,
    private readonly live: LiveBus,
  ) {}

  /** Called in the transaction that sets or removes an explorer, in the operator's scope. */
  onChange(listener: ChangeListener): void {
    this.listeners.push(listener);
  }

  async list(scope: Scope, query: PageQuery): Promise<Page<Explorer>> {
    const page = await this.database.read(scope).of(ExplorerRow).page(api.explorers.list, query);
    return { ...page, items: page.items.map(toExplorer) };
  }

  set(scope: Scope, settings: ExplorerSettings): Promise<Explorer> {
    const { kind, network, url, hosted, automatic = !hosted } = settings;
    return this.change(scope, 'explorer.set', async (tx) => {
      const table = tx.of(ExplorerRow);
      const former = await table.findOne({ kind, network });
      const sealedKey = this.sealedKey(settings, former);
      if (former) await this.delete(tx, former);
      const unused = { lastAnswerAt: null, lastError: null };
      return table.insert({ kind, network, url, sealedKey, hosted, automatic, ...unused });
    });
  }

  async remove(scope: Scope, id: string): Promise<void> {
    await this.change(scope, 'explorer.remove', async (tx) => {
      const row = await tx.of(ExplorerRow).get(id, 'explorer');
      await this.delete(tx, row);
      return row;
    });
  }

  async test(scope: Scope, id: string): Promise<{ ok: boolean; detail: string }> {
    const row = await this.database.read(scope).of(ExplorerRow).get(id, 'explorer');
    try {
      const height = await this.explorers.readerOf(row).use({}, (source) => source.newestBlock());
      return { ok: true, detail: `Its newest block is ${height}` };
    } catch (error) {
      if (error instanceof ExplorerFailure) return { ok: false, detail: error.message };
      throw error;
    }
  }

  private sealedKey({ key, url }: ExplorerSettings, former: ExplorerRow | null): string | null {
    if (key && /[^ -~]/.test(key))
      throw Refusal.invalid({ key: ['The key holds a character that cannot be sent'] });
    if (key !== undefined) return key && this.installKey.seal(KEY_PURPOSE, key);
    // Another server must not be given it.
    return former && new URL(former.url).origin === new URL(url).origin ? former.sealedKey : null;
  }

  private async delete(tx: Transaction, { id }: ExplorerRow): Promise<void> {
    await tx.of(ExplorerRow).delete({ id });
    tx.afterCommit(() => this.explorers.forget(id));
  }

  private async change(
    scope: Scope,
    action: string,
    work: (tx: Transaction) => Promise<ExplorerRow>,
  ): Promise<Explorer> {
    const { id: organisationId } = await this.organisations.operator();
    return this.database.write(organisationScope(organisationId, scope), async (tx) => {
      const explorer = toExplorer(await work(tx));
      const { id, name, kind, network, hosted, automatic } = explorer;
      const details = { kind, network, hosted, automatic };
      await this.audit.record(tx, action, { id, name, organisationId }, details);
      for (const listener of this.listeners) await listener(tx);
      this.live.changed(tx, ['explorers', 'cryptoWallets'], { organisationId: null });
      return explorer;
    });
  }
}
