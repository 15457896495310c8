import { Injectable } from '@nestjs/common';
import { tlpAllows, type Tlp } from '@parapet/core';
import type { Claim, IntelRecord } from '@parapet/engines';
import type { Transaction } from '../../../platform/database/database';

/** Where intelligence comes from: an imported file, known by its name, or a source. */
export interface Origin {
  id: string;
  name: string;
  /** Null when the whole install shares it. */
  owner: string | null;
  /** For a shared origin, the organisation that keeps what is too strictly marked to be shared. */
  keeper?: string;
  /** Each load is all that it has, so what an earlier one held and this one lacks is dropped. */
  replaces?: boolean;
  /** For claims that do not say. */
  defaults?: Pick<Claim, 'confidence' | 'tlp' | 'expiresAt' | 'tags'>;
  /** Its claims are for detection even where it gives them as context. */
  alertsOnContext?: boolean;
}

/** TLP:AMBER may go to one's clients; anything stricter may not. */
export function ownerOf({ owner, keeper }: Origin, tlp: Tlp | undefined): string | null {
  return owner ?? (tlpAllows('amber', tlp) ? null : (keeper ?? null));
}

export type OtherRecord = Exclude<IntelRecord, Claim>;
type Kind = OtherRecord['kind'];

/** Both run in the transaction that publishes the change, in the system's scope. */
export interface Sink<R = OtherRecord> {
  /** Given all of a load's records of its kind, if it has any. Should let requests through as it goes. */
  store(tx: Transaction, origin: Origin, records: R[]): Promise<{ alerts: number }>;
  forget(tx: Transaction, origin: Origin): Promise<void>;
}

/** Who keeps what a file or a feed holds besides indicators. */
@Injectable()
export class IntelSinks {
  private readonly sinks = new Map<Kind, Sink>();

  register<K extends Kind>(kind: K, sink: Sink<Extract<OtherRecord, { kind: K }>>): void {
    this.sinks.set(kind, sink);
  }

  /** Returns how many alerts that opened or updated. */
  async store(tx: Transaction, origin: Origin, records: readonly OtherRecord[]): Promise<number> {
    let alerts = 0;
    for (const [kind, sink] of this.sinks) {
      const ofKind = records.filter((record) => record.kind === kind);
      if (ofKind.length > 0) alerts += (await sink.store(tx, origin, ofKind)).alerts;
      else if (origin.replaces) await sink.forget(tx, origin);
    }
    return alerts;
  }

  async forget(tx: Transaction, origin: Origin): Promise<void> {
    for (const sink of this.sinks.values()) await sink.forget(tx, origin);
  }
}
