import { Injectable } from '@nestjs/common';
import type { YaraRule } from '@parapet/engines';
import { digest } from './digest';
import type { Entry } from './store/book';
import { Books, type Watcher } from './store/books';
import { Texts } from './store/texts';

export interface ActiveYara {
  /** It changes when the rules that are on do, or their texts or severities. */
  version: string;
  /** For `new YaraScanner(rules)` or `sweepYara`, in a worker. */
  rules: YaraRule[];
}

const versionOf = (entries: readonly Entry[]): string =>
  digest(entries.map(({ textId, severity }) => textId + severity).join());

/** The YARA rules that are on, for the modules that scan. Never ask in a transaction. */
@Injectable()
export class YaraRules {
  constructor(
    private readonly books: Books,
    private readonly texts: Texts,
  ) {}

  async of(organisationId: string): Promise<ActiveYara> {
    const entries = await this.entries(organisationId);
    const ids = entries.map(({ textId }) => textId);
    const texts = await this.texts.column('text', ids);
    const about = await this.texts.about(ids);
    const rules = entries.map(({ ruleId, textId, severity, summary }) => ({
      id: ruleId,
      name: summary.title,
      text: texts.get(textId) ?? '',
      severity,
      author: summary.author ?? null,
      description: about.get(textId)?.description ?? null,
      tags: summary.tags,
    }));
    return { version: versionOf(entries), rules };
  }

  async version(organisationId: string): Promise<string> {
    return versionOf(await this.entries(organisationId));
  }

  /** Runs in the transaction of any change to rules. Queue a job there, which compares versions. */
  watch(watcher: Watcher): void {
    this.books.watch(watcher);
  }

  private async entries(organisationId: string): Promise<Entry[]> {
    const { entries } = await this.books.of(organisationId);
    return [...entries.values()]
      .filter(({ enabled, summary }) => enabled && summary.kind === 'yara')
      .sort((a, b) => a.ruleId.localeCompare(b.ruleId));
  }
}
