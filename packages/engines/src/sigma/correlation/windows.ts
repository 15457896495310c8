import { foldCase, holds, type SecurityEvent } from '@parapet/core';
import { isTrue, type Correlation } from '../rule';

export const MICROSECONDS = 1_000_000;

/** A match of one of a correlation's rules: an event, or a window of an earlier correlation. */
export interface Occurrence {
  /** In microseconds. */
  at: number;
  /** The values of the `group-by` fields. */
  group: string[];
  /** A bit for each of the correlation's rules that it matched. */
  inputs: number;
  value?: string | number;
  carried?: (string | null)[];
  /** A record such as "message repeated 5 times" stands for so many events. */
  times?: number;
  /** Of a window: how many events it added, and the time of the first. */
  count?: number;
  from?: number;
  /** It has been counted in a finding, and now only helps later windows to fill. */
  reported?: true;
  evidence?: SecurityEvent[];
}

/** The groups of one correlation are all of one length. */
export const groupKey = ({ group }: Occurrence): string =>
  foldCase(group.length > 1 ? JSON.stringify(group) : (group[0] ?? ''));

/** A window that met the condition. */
export interface Hit {
  /** Those that no earlier window had. */
  members: Occurrence[];
  last: Occurrence;
  /** It overlaps a window that was reported before. */
  continues: boolean;
}

/** Whether more events can only keep the condition true, so that it may be judged as they come. */
export function isSliding({ type, bounds, presence }: Correlation): boolean {
  if (presence) return !JSON.stringify(presence).includes('"not"');
  const isAverage = type === 'value_avg' || type === 'value_percentile' || type === 'value_median';
  return !isAverage && bounds.every(({ relation }) => relation.startsWith('>'));
}

/** What a correlation measures, over the occurrences that have entered and not yet left. */
class Tally {
  private count = 0;
  private sum = 0;
  private readonly values = new Map<unknown, number>();
  private readonly perInput: number[];
  /** For each step of an order, the latest time from which all steps up to it have followed. */
  private readonly starts: number[];

  constructor(private readonly correlation: Correlation) {
    this.perInput = correlation.rules.map(() => 0);
    this.starts = correlation.rules.map(() => -Infinity);
  }

  change({ value, inputs, at, times: repeats = 1 }: Occurrence, by: 1 | -1): void {
    this.count += by * repeats;
    if (typeof value === 'number') this.sum += by * repeats * value;
    const times = (this.values.get(value) ?? 0) + by;
    if (times > 0) this.values.set(value, times);
    else this.values.delete(value);
    // Backwards, so that one event takes only one step.
    for (let input = this.perInput.length - 1; input >= 0; input--) {
      if ((inputs & (1 << input)) === 0) continue;
      this.perInput[input] = (this.perInput[input] ?? 0) + by;
      if (by > 0) this.starts[input] = this.starts[input - 1] ?? at;
    }
  }

  passes(from: number): boolean {
    const { presence, bounds } = this.correlation;
    if (presence) return isTrue(presence, (input) => this.perInput[input] !== 0);
    const measure = this.measure(from);
    return bounds.every(({ relation, value }) =>
      relation === '!=' ? measure !== value : holds(relation, measure - value),
    );
  }

  private measure(from: number): number {
    switch (this.correlation.type) {
      case 'event_count':
        return this.count;
      case 'value_count':
        return this.values.size;
      case 'value_sum':
        return this.sum;
      case 'value_avg':
        return this.sum / this.count;
      case 'value_median':
      case 'value_percentile':
        return this.percentile(this.correlation.percentile ?? 50);
      case 'temporal':
        return this.perInput.filter(Boolean).length;
      case 'temporal_ordered':
        return this.starts.filter((start) => start >= from).length;
    }
  }

  /** Between two values it is interpolated. */
  private percentile(percent: number): number {
    const sorted = [...this.values]
      .flatMap(([value, times]) => Array<number>(times).fill(Number(value)))
      .sort((a, b) => a - b);
    const rank = ((sorted.length - 1) * percent) / 100;
    const [below = NaN, above = below] = sorted.slice(Math.floor(rank));
    return below + (above - below) * (rank % 1);
  }
}

/** Judges the window that ends at each of one group's occurrences, which are in order of time. */
export function slidingHits(correlation: Correlation, occurrences: Occurrence[]): Hit[] {
  const tally = new Tally(correlation);
  const hits: Hit[] = [];
  let [start, unjudged, lastReported] = [0, 0, -1];
  occurrences.forEach((last, index) => {
    const from = last.at - correlation.seconds * MICROSECONDS;
    tally.change(last, 1);
    if (last.reported) lastReported = index;
    for (let first = occurrences[start]; first && first.at < from; first = occurrences[++start])
      tally.change(first, -1);
    if (!tally.passes(from)) return;
    const members = occurrences
      .slice(Math.max(start, unjudged), index + 1)
      .filter(({ reported }) => !reported);
    for (const member of members) member.reported = true;
    if (members.length > 0) hits.push({ members, last, continues: lastReported >= start });
    [unjudged, lastReported] = [index + 1, index];
  });
  return hits;
}

/** A window opens with an occurrence, and is judged once the clock has passed its end. */
export function closedHits(
  correlation: Correlation,
  occurrences: Occurrence[],
  clock: number,
): Hit[] {
  const hits: Hit[] = [];
  let next = 0;
  for (let first = occurrences[0]; first; first = occurrences[next]) {
    const end = first.at + correlation.seconds * MICROSECONDS;
    if (end >= clock) break;
    const [tally, members] = [new Tally(correlation), [] as Occurrence[]];
    for (let one = occurrences[next]; one && one.at <= end; one = occurrences[++next]) {
      tally.change(one, 1);
      one.reported = true;
      members.push(one);
    }
    if (tally.passes(first.at))
      hits.push({ members, last: members.at(-1) ?? first, continues: false });
  }
  return hits;
}
