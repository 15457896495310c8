import { formatCount, type AnalysisStep, type Detail, type FoundValue } from '@parapet/core';
import { normalIndicator } from '../../indicators/normal-form';
import { hex, tableOf } from '../tables';
import type { DumpWindow } from '../windows';
import type { Width } from './characters';
import { findObservables } from './observable-finder';
import type { Search } from './search';

const MAX_VALUES = 10_000;
const MAX_OFFSETS = 10;
// More than the longest URL takes in UTF-16.
const CONTEXT_BYTES = 8192;

/** As `IndicatorMatcher` is: it gives the listed values that cover an observable. */
export interface ListedValues {
  match(observable: string): readonly string[];
}

interface Hit {
  value: string;
  seenAs: string;
  offset: number;
  width: Width;
}

interface Sighting {
  value: string;
  encoding: 'ascii' | 'utf-16';
  count: number;
  offsets: number[];
  last: number;
  /** The first that was written, which may lie under a listed domain or in a listed network. */
  seenAs: string;
}

export interface IndicatorFindings {
  values: FoundValue[];
  details: Detail[];
  step: AnalysisStep;
}

export class IndicatorSearch implements Search<IndicatorFindings> {
  private readonly sightings = new Map<string, Sighting>();
  private overflowed = false;

  constructor(private readonly listed: ListedValues) {}

  see({ bytes, offset, from, to }: DumpWindow): void {
    const first = Math.max(0, from - CONTEXT_BYTES);
    const hits: Hit[] = [];
    findObservables(bytes.subarray(first, to + CONTEXT_BYTES), (observable, found, width) => {
      const place = first + found;
      if (place < from || place >= to) return;
      for (const value of this.listed.match(observable))
        hits.push({ value, seenAs: observable, offset: offset + place, width });
    });
    for (const hit of hits.sort((a, b) => a.offset - b.offset)) this.note(hit);
  }

  finish(): IndicatorFindings {
    const sightings = [...this.sightings.values()];
    return {
      values: sightings.map(({ value, encoding, count, offsets }) => ({
        type: normalIndicator(value)?.type ?? 'unknown',
        value,
        offset: offsets[0] ?? null,
        encoding,
        count,
        listedBy: [],
        events: null,
      })),
      details: tableOf(
        'dump.indicators',
        'Where the listed indicators are',
        ['Listed', 'Seen as', 'Encoding', 'Times', 'First offsets'],
        sightings.map(({ value, seenAs, encoding, count, offsets }) => [
          value,
          seenAs,
          encoding,
          count,
          offsets.map(hex).join(', '),
        ]),
      ),
      step: {
        name: 'Indicators',
        outcome: this.overflowed ? 'partial' : 'finished',
        detail: this.overflowed ? `Only the first ${formatCount(MAX_VALUES)} found are kept` : null,
      },
    };
  }

  private note({ value, seenAs, offset, width }: Hit): void {
    const key = `${width}${value}`;
    const known = this.sightings.get(key);
    if (known) {
      // One text may be read in two ways: with and without a doubtful first or last character.
      if (offset - known.last <= width) return;
      known.last = offset;
      known.count += 1;
      if (known.offsets.length < MAX_OFFSETS) known.offsets.push(offset);
    } else if (this.sightings.size < MAX_VALUES) {
      const encoding = width === 1 ? 'ascii' : 'utf-16';
      this.sightings.set(key, {
        value,
        seenAs,
        encoding,
        count: 1,
        offsets: [offset],
        last: offset,
      });
    } else this.overflowed = true;
  }
}
