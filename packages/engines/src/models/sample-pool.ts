import { HOUR } from '@parapet/core';
import { lastOf, type Detector, type Sample } from './detector';
import { addWithin } from './episodes';

const MAX_GROUPS = 10_000;
const MAX_SAMPLES = 60_000;
const ROOMS = { most: 2048, least: 128 };
const CELLS_PER_ROOM = 4;
const CITED_RANKS = new Set([1, 4, 16, 64]);
const CITATIONS_PER_RANK = 400;
const CITED_KINDS = { inAll: 3000, inGroup: 64 };

export interface Observed {
  /** In order of time. */
  samples: Sample[];
  events: number;
  /** Events that there was no room for. */
  dropped: number;
}

interface Group {
  samples: Sample[];
  /** When each of the samples came, which settles ties in time. */
  arrivals: number[];
  cells?: Map<string, Sample>;
  citedKinds?: Set<string>;
  members?: string[];
}

function arrivedIn({ samples, arrivals }: Group): { sample: Sample; arrival: number }[] {
  return samples.map((sample, index) => ({ sample, arrival: arrivals[index] ?? 0 }));
}

/** A slice of a text keeps the whole of it alive, and that may be a large block of the file. */
function detach(sample: Sample): void {
  const fields: Record<string, unknown> = sample as Sample & Record<string, unknown>;
  for (const name in fields) {
    const value = fields[name];
    if (typeof value === 'string' && value.length > 12) fields[name] = ` ${value}`.slice(1);
  }
}

/** One model's samples of one batch, in bounded memory. */
export class SamplePool {
  private readonly groups = new Map<string, Group>();
  private readonly citations = new Map<number | 'kind', number>();
  /** How many samples a group holds before it folds them. */
  private room = ROOMS.most;
  private kept = 0;
  private events = 0;
  private dropped = 0;

  constructor(private readonly detector: Detector) {}

  /** Whether the sample should be given its event as evidence. */
  add(sample: Sample): boolean {
    this.events += 1;
    if (this.kept >= MAX_SAMPLES) this.makeRoom();
    const known = this.groups.get(sample.group);
    if (!known && this.groups.size >= MAX_GROUPS) this.dropSmallest();
    const group = known ?? { samples: [], arrivals: [] };
    if (!this.admits(group, sample) || !this.place(group, sample, this.events)) return false;
    if (!known) this.groups.set(sample.group, group);
    return this.deservesEvidence(group, sample);
  }

  finish(): Observed {
    const samples = [...this.groups.values()]
      .flatMap(arrivedIn)
      .sort((a, b) => a.sample.time - b.sample.time || a.arrival - b.arrival)
      .map(({ sample }) => sample);
    return { samples, events: this.events, dropped: this.dropped };
  }

  private admits(group: Group, sample: Sample): boolean {
    const { crowd } = this.detector;
    if (!crowd) return true;
    const members = (group.members ??= []);
    if (members.length >= crowd.size) return false;
    addWithin(members, crowd.memberOf(sample), crowd.size);
    return true;
  }

  /** Whether the sample took a place of its own. */
  private place(group: Group, sample: Sample, arrival: number): boolean {
    const { foldsBy } = this.detector;
    if (foldsBy !== undefined || group.samples.length >= this.room) {
      const id = `${Math.floor(sample.time / (foldsBy ?? HOUR))} ${sample.kind}`;
      const cell = (group.cells ??= new Map()).get(id);
      if (cell) {
        cell.last = Math.max(lastOf(cell), lastOf(sample));
        cell.time = Math.min(cell.time, sample.time);
        cell.count += sample.count;
        if (sample.bytes) cell.bytes = (cell.bytes ?? 0) + sample.bytes;
        return false;
      }
      if (group.cells.size >= this.room * CELLS_PER_ROOM) {
        this.dropped += sample.count;
        return false;
      }
      group.cells.set(id, sample);
    }
    detach(sample);
    group.samples.push(sample);
    group.arrivals.push(arrival);
    this.kept += 1;
    return true;
  }

  private deservesEvidence(group: Group, { kind }: Sample): boolean {
    if (this.detector.citesKinds) {
      const kinds = (group.citedKinds ??= new Set());
      const isNew = kinds.size < CITED_KINDS.inGroup && !kinds.has(kind);
      if (isNew) kinds.add(kind);
      // A group's first kinds are its everyday ones, and must not use up what the later ones need.
      if (isNew && kinds.size > 1 && this.spend('kind', CITED_KINDS.inAll)) return true;
    }
    const rank = group.samples.length;
    return CITED_RANKS.has(rank) && this.spend(rank, CITATIONS_PER_RANK);
  }

  private spend(purse: number | 'kind', most: number): boolean {
    const spent = this.citations.get(purse) ?? 0;
    if (spent < most) this.citations.set(purse, spent + 1);
    return spent < most;
  }

  private makeRoom(): void {
    while (this.room > ROOMS.least && this.kept > MAX_SAMPLES * 0.75) {
      this.room /= 4;
      for (const group of this.groups.values()) {
        if (group.samples.length <= this.room) continue;
        const held = arrivedIn(group);
        this.kept -= held.length;
        Object.assign(group, { samples: [], arrivals: [], cells: undefined });
        for (const { sample, arrival } of held) this.place(group, sample, arrival);
      }
    }
    if (this.kept > MAX_SAMPLES * 0.75) this.dropSmallest();
  }

  /** Every model needs repeats, so the groups with the fewest samples are the least loss. */
  private dropSmallest(): void {
    const bySize = [...this.groups].sort((a, b) => a[1].samples.length - b[1].samples.length);
    for (const [name, { samples }] of bySize) {
      if (this.groups.size <= MAX_GROUPS / 2 && this.kept <= MAX_SAMPLES * 0.75) return;
      this.groups.delete(name);
      this.kept -= samples.length;
      for (const sample of samples) this.dropped += sample.count;
    }
  }
}
