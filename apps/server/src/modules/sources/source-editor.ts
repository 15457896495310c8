import { Injectable } from '@nestjs/common';
import { sourceChangesSchema, type NewSource, type SourceChanges } from '@parapet/core';
import { IsNull, Not } from 'typeorm';
import { Audit } from '../../platform/audit/audit';
import type { Transaction } from '../../platform/database/database';
import { newId } from '../../platform/database/row';
import { Refusal } from '../../platform/http/refusal';
import { Clock } from '../../platform/time/clock';
import { SourceHealth } from './source-health';
import { SourceKeys } from './source-keys';
import { SourceKinds } from './source-kinds';
import {
  kindOf,
  needsReloading,
  NEW_SOURCE,
  realChanges,
  refuseMovingKey,
  refuseUnusable,
  usualName,
} from './source-rules';
import { SourceSchedule } from './source-schedule';
import { SourceRow } from './source.entity';

/** Adds and changes sources, for a caller who has been found to be allowed to. */
@Injectable()
export class SourceEditor {
  constructor(
    private readonly kinds: SourceKinds,
    private readonly keys: SourceKeys,
    private readonly schedule: SourceSchedule,
    private readonly health: SourceHealth,
    private readonly audit: Audit,
    private readonly clock: Clock,
  ) {}

  async add(tx: Transaction, organisationId: string | null, given: NewSource): Promise<SourceRow> {
    const preset = given.preset === undefined ? undefined : this.kinds.named(given.preset);
    const { key = null, ...settings } = sourceChangesSchema.parse(given);
    const [id, url] = [newId(), given.url ?? preset?.url ?? ''];
    const usual: SourceRow = {
      ...NEW_SOURCE,
      id,
      organisationId,
      url,
      name: preset?.name ?? usualName(url),
      kind: preset?.kind ?? kindOf(given),
      preset: preset?.id ?? null,
      format: preset?.format ?? null,
      intervalMinutes: preset?.intervalMinutes ?? NEW_SOURCE.intervalMinutes,
      expiryDays: preset?.expiryDays ?? null,
      sealedKey: this.keys.seal(id, key),
      createdAt: this.clock.iso(),
    };
    const source = { ...usual, ...realChanges(usual, settings) };
    await this.check(tx, source);
    await tx.of(SourceRow).insert(source);
    await this.record(tx, 'source.create', source, { enabled: source.enabled });
    return this.schedule.restart(tx, source);
  }

  async change(tx: Transaction, before: SourceRow, given: SourceChanges): Promise<SourceRow> {
    const { key, ...settings } = given;
    refuseMovingKey(before, given, this.kinds.presetOf(before));
    const edits = realChanges(before, settings);
    const changes = {
      ...edits,
      ...(key !== undefined && { sealedKey: this.keys.seal(before.id, key) }),
    };
    await this.check(tx, { ...before, ...changes });
    const { url, ...plain } = edits;
    const source = await this.health.save(tx, before, {
      ...changes,
      ...(needsReloading(changes) && { cursor: null }),
      ...(url && { notBefore: null }),
    });
    await this.record(tx, 'source.update', source, {
      ...plain,
      ...(key !== undefined && { keyChanged: true }),
    });
    if (!source.enabled) await this.health.clearAlert(tx, source);
    return Object.keys(changes).length > 0 ? this.schedule.restart(tx, source) : source;
  }

  async record(tx: Transaction, action: string, source: SourceRow, details = {}): Promise<void> {
    const target = { ...source, organisationId: await this.health.keeperOf(source) };
    const about = { host: new URL(source.url).host, shared: source.organisationId === null };
    await this.audit.record(tx, action, target, { ...about, ...details });
  }

  private async check(tx: Transaction, source: SourceRow): Promise<void> {
    refuseUnusable(source, this.kinds.presetOf(source));
    const others = { id: Not(source.id), organisationId: source.organisationId ?? IsNull() };
    const { name, preset } = source;
    const twin = await tx
      .of(SourceRow)
      .findOne([{ ...others, name }, ...(preset ? [{ ...others, preset }] : [])]);
    if (!twin) return;
    const message =
      twin.name === name
        ? `There is already a source called ${name}`
        : `That preset has been added already, as ${twin.name}`;
    throw Refusal.conflict(message, { name: [message] });
  }
}
