import { expect, it } from 'vitest';
import { meanOf, withGaps } from './latency-points';

const point = (time, mean = 10, checks = 1) => ({
  from: `2027-01-05T${time}:00.000Z`,
  checks,
  failures: 0,
  min: mean,
  mean,
  max: mean,
  timings: null,
});
const breaks = (times, step, interval) =>
  withGaps(
    times.map((time) => point(time)),
    step,
    interval,
  ).map((one) => one.point === null);

it('breaks the line where checks were due and none was made', () => {
  expect(breaks(['10:00', '10:05', '10:20'], 'check', 300)).toEqual([false, false, true, false]);
  expect(breaks(['10:00', '11:00', '13:00'], 'hour', 60)).toEqual([false, false, true, false]);
});

it('keeps the line of a site that is checked less often than the step', () => {
  expect(breaks(['00:00', '06:00', '12:00'], 'hour', 6 * 3600)).toEqual([false, false, false]);
});

it('weighs a mean by checks, and has none when nothing answered', () => {
  const points = [point('10:00', 10, 3), point('11:00', 50), point('12:00', null)];
  expect(meanOf(points, ({ mean }) => mean)).toBe(20);
  expect(meanOf(points.slice(2), ({ mean }) => mean)).toBeNull();
});
