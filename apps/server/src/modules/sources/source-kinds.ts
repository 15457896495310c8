import { Injectable } from '@nestjs/common';
import type { SourceLoad, SourcePreset } from '@parapet/core';
import type { Transaction } from '../../platform/database/database';
import { Refusal } from '../../platform/http/refusal';
import type { Fetcher } from './fetcher';
import type { SourceRow } from './source.entity';

/** An entry of a file in `content/sources`. */
export interface Preset extends Omit<SourcePreset, 'recommended' | 'sourceId' | 'enabled'> {
  kind: string;
  format?: string;
  /** Its terms are known to allow that. */
  commercialUse: boolean;
  /** Under the base URL. Without them, that itself is fetched. */
  paths?: string[];
  /** Sent as JSON. */
  post?: object;
  /** In lower case. */
  keyHeader?: string;
  /** A reply holds only a part of what it knows, so what is missing from one is not dropped. */
  accumulates?: boolean;
  /** An empty list is no sign of a fault. */
  mayBeEmpty?: boolean;
}

export type Loaded = Omit<SourceLoad, 'at'>;

/** One fetch, as its kind sees it. */
export interface SourceRun<Cursor extends object = object> {
  source: SourceRow;
  preset?: Preset;
  /** As last committed. Null at first, and after a change to the source. */
  cursor: Cursor | null;
  fetcher: Fetcher;
  signal: AbortSignal;
  /** Stores the cursor in one transaction with the data, which `write` adds in the system's scope. */
  commit(cursor: Cursor, write?: (tx: Transaction) => Promise<Loaded>): Promise<void>;
}

/** Knows how to fetch one kind of source, and where its data goes. */
export interface SourceKind<Cursor extends object = object> {
  id: string;
  /** Fails with a `SourceFailure` or a `DamagedFile`. What it committed before that stays. */
  fetch(run: SourceRun<Cursor>): Promise<void>;
  /** Takes away all that the source brought, in one transaction with `alongside`. */
  forget(source: SourceRow, alongside: (tx: Transaction) => Promise<void>): Promise<void>;
}

export const isRecommended = ({ commercialUse, keyHint }: Preset): boolean =>
  commercialUse && !keyHint;

/** Features register their kinds and presets, so that schedules and health name none of them. */
@Injectable()
export class SourceKinds {
  readonly presets: Preset[] = [];
  private readonly kinds = new Map<string, SourceKind>();

  register<Cursor extends object>(kind: SourceKind<Cursor>, presets: Preset[] = []): void {
    this.kinds.set(kind.id, kind as unknown as SourceKind);
    this.presets.push(...presets);
  }

  kindOf({ kind }: SourceRow): SourceKind {
    const found = this.kinds.get(kind);
    if (!found) throw new Error(`No kind of source is called "${kind}"`);
    return found;
  }

  presetOf({ preset }: Pick<SourceRow, 'preset'>): Preset | undefined {
    return this.presets.find(({ id }) => id === preset);
  }

  named(preset: string): Preset {
    const found = this.presetOf({ preset });
    if (found) return found;
    const known = this.presets.map(({ id }) => id).join(', ');
    throw Refusal.invalid({ preset: [`That is not a preset. Known presets: ${known}`] });
  }
}
