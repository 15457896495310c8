import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { DAY, MINUTE } from '../format/time';
import { observe, uptimePercent, uptimeTotals } from './uptime';

const history = (checks) => checks.reduce(observe, []);
const check = (minute: number, up: boolean, watched = true) => ({
  at: minute * MINUTE,
  up,
  watched,
});
const percent = (checks) => uptimePercent(uptimeTotals(history(checks)));

describe('uptime', () => {
  it('is unknown before the first check', () => {
    expect(percent([])).toBeNull();
  });

  it('charges a gap to nobody', () => {
    const checks = [
      check(0, true),
      check(60, true),
      check(360, false, false),
      check(390, true),
      check(420, true),
    ];
    expect(percent(checks)).toBeCloseTo(75);
  });

  it('weighs time, so that quick rechecks count no extra', () => {
    const rechecks = Array.from({ length: 30 }, (_, index) => check(90 + index / 3, false));
    expect(percent([check(0, true), ...rechecks, check(100, true)])).toBeCloseTo(90);
  });

  it('forgets an outage after a day, and keeps a steady site to one span', () => {
    const checks = [
      check(0, false),
      ...Array.from({ length: 1500 }, (_, index) => check(index + 1, true)),
    ];
    expect(history(checks)).toHaveLength(1);
    expect(percent(checks)).toBe(100);
  });

  it('never counts a moment twice, however the clock jumps', () => {
    const anyCheck = fc.record({ at: fc.nat(3 * DAY), up: fc.boolean(), watched: fc.boolean() });
    fc.assert(
      fc.property(fc.array(anyCheck, { minLength: 1 }), (checks) => {
        const edges = history(checks).flatMap(({ from, to }) => [from, to]);
        expect(edges).toEqual(edges.toSorted((a, b) => a - b));
        expect(edges.at(-1) - edges[0]).toBeLessThanOrEqual(DAY + 1);
      }),
      { seed: 1 },
    );
  });
});
