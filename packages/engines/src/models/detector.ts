import type { SecurityEvent } from '@parapet/core';
import type { ModelFinding } from './finding';
import type { Sighting } from './sighting';

/** What a model keeps of a sighting until its batch is judged. */
export interface Sample {
  time: number;
  /** Memory is shared out among groups, such as one source's probes. */
  group: string;
  /** In a crowded group, samples of one kind that are close in time are folded into one. */
  kind: string;
  /** Folding adds these up. */
  count: number;
  bytes?: number;
  /** The time of the last sample that was folded into this one. */
  last?: number;
  /** The address whose country the model needs. */
  locate?: string;
  evidence?: SecurityEvent;
}

/** One sort of thing that a model remembers, by key. States are plain JSON. */
export interface Table<State> {
  name: string;
  start(): State;
}

type Stated = 'title' | 'description' | 'severity' | 'confidence' | 'query' | 'explanation';

export interface Claim<Own extends Sample> extends Pick<
  ModelFinding,
  Stated | 'source' | 'target' | 'signature'
> {
  domains?: string[];
  first: number;
  last: number;
  /** Which samples of the group, between those times, are evidence. All, unless this is given. */
  involves?(sample: Own): boolean;
}

export interface Context<Own extends Sample> {
  parameter(name: string): number;
  countryOf(address: string): string | undefined;
  /** To be changed in place. The key must be among the sample's `keysOf`. */
  recall<State>(table: Table<State>, key: string): State;
  /** A key's last `claim` of the batch is the one told, and is called when all samples have been learnt. */
  raise(key: string, added: number, claim: () => Claim<Own>): void;
  /** Tells how many days of history a subject has. */
  hasLearnt(days: number): void;
}

/**
 * A model takes its samples one at a time, in order of time, and all that it knows is in its tables.
 * So it cannot tell where one batch ends and the next begins.
 */
export interface Detector<Own extends Sample = Sample> {
  /** Folds samples within periods of this length from the start, and not only when crowded. */
  foldsBy?: number;
  /** A single event may be the whole finding, so the first of each kind is kept as evidence. */
  citesKinds?: boolean;
  /** A group with this many members can give no finding, so no more of it need be kept. */
  crowd?: { size: number; memberOf(sample: Own): string };
  /** It keeps only suspicious sightings of this type, yet has read them all, and says so. */
  screens?: Sighting['type'];
  sample(sighting: Sighting, keep: (sample: Own) => void): void;
  /** The first is the subject that the model's status counts. */
  keysOf(sample: Own): [Table<unknown>, string][];
  learn(sample: Own, context: Context<Own>): void;
}

export const lastOf = ({ time, last }: Sample): number => last ?? time;
