import { setImmediate as nextTurn } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { DAY } from '@parapet/core';
import { In, LessThan, Not } from 'typeorm';
import { VERSION } from '../../../platform/config/version';
import { inChunks } from '../../../platform/database/chunks';
import { Database } from '../../../platform/database/database';
import { SYSTEM_SCOPE } from '../../../platform/database/scope';
import { Clock } from '../../../platform/time/clock';
import { Workers } from '../../../platform/workers/workers';
import { parseRuleTexts } from '../loading/read-rules.task';
import type { About, RuleText, Summary } from '../loading/rule-text';
import { RuleTextRow } from '../rule.entity';

const TEXTS_A_TURN = 200;

/** The texts of rules, by their hashes. Storing one shows it to nobody: a rule must name it first. */
@Injectable()
export class Texts {
  private readonly summarised = new Map<string, Summary>();

  constructor(
    private readonly database: Database,
    private readonly workers: Workers,
    private readonly clock: Clock,
  ) {}

  async store(texts: readonly RuleText[]): Promise<void> {
    const stamp = { parsedBy: VERSION, storedAt: this.clock.iso() };
    for (const chunk of inChunks(texts, TEXTS_A_TURN)) {
      await this.database.write(SYSTEM_SCOPE, async (tx) => {
        const table = tx.of(RuleTextRow);
        const id = In(chunk.map((text) => text.id));
        await table.delete({ id, parsedBy: Not(VERSION) });
        if ((await table.update({ id }, stamp)) === chunk.length) return;
        await table.insertAll(
          chunk.map((text) => ({ ...text, ...stamp })),
          { skipDuplicates: true },
        );
      });
    }
  }

  async summaries(ids: readonly string[]): Promise<ReadonlyMap<string, Summary>> {
    const missing = ids.filter((id) => !this.summarised.has(id));
    for (const [id, json] of await this.column('summary', missing))
      this.summarised.set(id, JSON.parse(json) as Summary);
    return this.summarised;
  }

  async about(ids: readonly string[]): Promise<Map<string, About>> {
    const found = await this.column('about', ids);
    return new Map([...found].map(([id, json]) => [id, JSON.parse(json) as About]));
  }

  /** As it is stored. */
  async column(
    name: 'text' | 'parsed' | 'summary' | 'about',
    ids: readonly string[],
  ): Promise<Map<string, string>> {
    const values = new Map<string, string>();
    for (const chunk of inChunks([...new Set(ids)], TEXTS_A_TURN)) {
      if (values.size > 0) await nextTurn();
      const rows = await this.database
        .read(SYSTEM_SCOPE)
        .of(RuleTextRow)
        .query({ id: In(chunk) })
        .select('row.id', 'id')
        .addSelect(`row.${name}`, 'value')
        .getRawMany<{ id: string; value: string }>();
      for (const { id, value } of rows) values.set(id, value);
    }
    return values;
  }

  /** Reads again what another version of Parapet read. One that this version refuses stays as it was. */
  async reread(): Promise<void> {
    const table = this.database.read(SYSTEM_SCOPE).of(RuleTextRow);
    for (const ids of inChunks(await table.ids({ parsedBy: Not(VERSION) }))) {
      const texts = [...(await this.column('text', ids)).values()];
      const parsed = await this.workers.run(parseRuleTexts, { texts });
      await this.store(parsed.flatMap(({ drafts }) => drafts));
    }
  }

  async prune(used: ReadonlySet<string>): Promise<void> {
    // A newer one may be on its way into a rule.
    const old = { storedAt: LessThan(this.clock.iso(-DAY)) };
    const ids = await this.database.read(SYSTEM_SCOPE).of(RuleTextRow).ids(old);
    for (const chunk of inChunks(ids.filter((id) => !used.has(id)))) {
      await this.database.write(SYSTEM_SCOPE, (tx) =>
        tx.of(RuleTextRow).delete({ ...old, id: In(chunk) }),
      );
      for (const id of chunk) this.summarised.delete(id);
    }
  }
}
