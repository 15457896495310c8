import { Injectable } from '@nestjs/common';
import { BUILT_IN_RULES, BUILT_IN_YARA } from '@parapet/engines/built-in-rules';
import { Not } from 'typeorm';
import { Database, type Records, type Transaction } from '../../../platform/database/database';
import { organisationScope, SYSTEM_SCOPE } from '../../../platform/database/scope';
import { LiveBus } from '../../../platform/live/live-bus';
import { Clock } from '../../../platform/time/clock';
import { Workers } from '../../../platform/workers/workers';
import { digest } from '../digest';
import { BUILT_IN_LICENCE } from '../licences';
import { parseRuleTexts } from '../loading/read-rules.task';
import { ChoiceRow, RuleRow } from '../rule.entity';
import { Book } from './book';
import { restock, shelfOf } from './shelf';
import { Texts } from './texts';

const BUILT_IN = [...BUILT_IN_RULES, BUILT_IN_YARA];

/** Null stands for every organisation. */
export type Watcher = (tx: Transaction, organisationId: string | null) => Promise<void>;

/** Makes an organisation's book when it is first wanted, and again after each change. */
@Injectable()
export class Books {
  private readonly open = new Map<string, { loading: Promise<Book>; book?: Book }>();
  private readonly watchers: Watcher[] = [];
  private upToDate: Promise<void> | undefined;

  constructor(
    private readonly database: Database,
    private readonly texts: Texts,
    private readonly workers: Workers,
    private readonly live: LiveBus,
    private readonly clock: Clock,
  ) {}

  /** Never call this in a transaction: the first call may write. */
  async of(organisationId: string): Promise<Book> {
    await (this.upToDate ??= this.followProgram().catch((error: unknown) => {
      this.upToDate = undefined;
      throw error;
    }));
    const records = this.database.read(organisationScope(organisationId));
    const held = this.open.get(organisationId) ?? { loading: this.load(records, organisationId) };
    this.open.set(organisationId, held);
    try {
      return (held.book = await held.loading);
    } catch (error) {
      this.open.delete(organisationId);
      throw error;
    }
  }

  /** Ask in a transaction. Sometimes it says no when nothing has changed. */
  isCurrent({ organisationId, setId }: Pick<Book, 'organisationId' | 'setId'>): boolean {
    return this.open.get(organisationId)?.book?.setId === setId;
  }

  /** With what the transaction has written so far. */
  within(tx: Transaction, organisationId: string): Promise<Book> {
    return this.load(tx.within(organisationScope(organisationId)), organisationId);
  }

  async changed(tx: Transaction, organisationId: string | null): Promise<void> {
    tx.afterCommit(() => (organisationId ? this.open.delete(organisationId) : this.close()));
    this.live.changed(tx, ['rules', 'alerts', 'knowledge'], { organisationId });
    for (const watcher of this.watchers) await watcher(tx, organisationId);
  }

  watch(watcher: Watcher): void {
    this.watchers.push(watcher);
  }

  close(): void {
    this.open.clear();
  }

  private async load(records: Records, organisationId: string): Promise<Book> {
    const rows = await records.of(RuleRow).find();
    const choices = await records.of(ChoiceRow).find();
    const summaries = await this.texts.summaries(rows.map(({ textId }) => textId));
    const stored = rows.flatMap((row) => {
      const summary = summaries.get(row.textId);
      return summary ? { ...row, summary } : [];
    });
    return new Book(organisationId, stored, choices);
  }

  /** The built-in rules are stored under the hash of their files, and so are read once a version. */
  private async followProgram(): Promise<void> {
    await this.texts.reread();
    const sourceId = digest(...BUILT_IN);
    const rules = this.database.read(SYSTEM_SCOPE).of(RuleRow);
    if (await rules.findOne({ origin: 'built-in', sourceId })) return;
    const parsed = await this.workers.run(parseRuleTexts, { texts: BUILT_IN, trusted: true });
    const drafts = parsed.flatMap((one) => one.drafts);
    await this.texts.store(drafts);
    await this.database.write(SYSTEM_SCOPE, async (tx) => {
      const shelf = { ...shelfOf('built-in'), sourceId, licence: BUILT_IN_LICENCE };
      await tx.of(RuleRow).delete({ origin: 'built-in', sourceId: Not(sourceId) });
      await restock(tx, shelf, drafts, this.clock.iso());
      await this.changed(tx, null);
    });
  }
}
