import { Injectable } from '@nestjs/common';
import {
  api,
  type BaselineSummary,
  type LearntBaseline,
  type Page,
  type PageQuery,
} from '@parapet/core';
import { baselineKeysOf, baselineOf, type ModelId } from '@parapet/engines';
import { In } from 'typeorm';
import { Database } from '../../platform/database/database';
import type { Scope } from '../../platform/database/scope';
import { Clock } from '../../platform/time/clock';
import { pageInMemory } from '../../platform/database/page-in-memory';
import { choicesOf, parametersOf } from './choices';
import { ModelRunner } from './model-runner';
import { listSubjects } from './model-tasks';
import { ModelStateRow } from './model.entity';
import { byOwner, readRows } from './states';

export const WITH_BASELINES: ModelId[] = ['new-behaviour', 'outbound-volume'];

/** What the models hold usual. Of several baselines in view under one name, the longest is shown. */
@Injectable()
export class Baselines {
  constructor(
    private readonly database: Database,
    private readonly runner: ModelRunner,
    private readonly clock: Clock,
  ) {}

  async list(scope: Scope, query: PageQuery): Promise<Page<BaselineSummary>> {
    const records = this.database.read(scope);
    const ids = await records.of(ModelStateRow).ids({ model: In(WITH_BASELINES) });
    const longest = new Map<string, BaselineSummary & { id: string }>();
    for (const { owner, items: states } of byOwner(await readRows(records, ids))) {
      const parameters = parametersOf(await choicesOf(records, owner.organisationId));
      for (const subject of await this.runner.run(listSubjects, { states, parameters })) {
        const id = `${subject.kind} ${subject.name}`;
        if (subject.activeDays > (longest.get(id)?.activeDays ?? -1))
          longest.set(id, { id, ...owner, ...subject });
      }
    }
    return pageInMemory([...longest.values()], api.baselines.list.list, query, this.clock.now());
  }

  async get(
    scope: Scope,
    subject: Pick<BaselineSummary, 'kind' | 'name'>,
  ): Promise<LearntBaseline | null> {
    const records = this.database.read(scope);
    const keys = baselineKeysOf(subject).map(({ model, part }) => ({ model, part }));
    let longest: LearntBaseline | null = null;
    for (const { owner, items } of byOwner(await records.of(ModelStateRow).find(keys))) {
      const parameters = parametersOf(await choicesOf(records, owner.organisationId));
      const found = baselineOf(subject, items, parameters);
      if (found && found.activeDays > (longest?.activeDays ?? -1)) longest = { ...owner, ...found };
    }
    return longest;
  }
}
