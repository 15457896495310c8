import { expect, it } from 'vitest';
import { backtest, forecast } from './forecast';

const WORKING_WEEK = [40, 44, 42, 41, 35, 8, 6];
const SEEDS = Array.from({ length: 60 }, (_, index) => 7919 * (index + 1));
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** Poisson counts around a weekly pattern. */
function seasonal(seed, length) {
  let state = seed;
  const random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  return Array.from({ length }, (_, day) => {
    let count = -1;
    for (let left = WORKING_WEEK[day % 7]; left > 0; left += Math.log(random())) count += 1;
    return count;
  });
}

it('says for each horizon whether there is enough history', () => {
  const ready = (days) => forecast(seasonal(1, days)).map(({ prediction }) => !!prediction);
  expect([0, 27, 28, 41, 42, 89, 90].map((days) => sum(ready(days)))).toEqual([
    0, 0, 1, 1, 2, 2, 3,
  ]);
});

it('continues a weekly pattern on the right weekday', () => {
  const daily = Array.from({ length: 96 }, (_, day) => WORKING_WEEK[day % 7]);
  const predictions = forecast(daily).map(({ prediction }) => prediction);
  expect(predictions.map(({ expected }) => expected)).toEqual([8, 216, 4 * 216 + 8 + 6]);
  expect(predictions[0]).toMatchObject({ risk: 'low', backtest: { weekday: { accuracy: 1 } } });
  expect(predictions[1].risk).toBe('medium');
});

it.each([0, 1, 2])('beats the naive forecast on seasonal data, at horizon %i', (horizon) => {
  const tried = SEEDS.map((seed) => forecast(seasonal(seed, 200))[horizon].prediction.backtest);
  const errorOf = (method) => sum(tried.map((one) => one[method].error));
  expect(errorOf('weekday') / errorOf('naive')).toBeLessThan(horizon === 0 ? 0.5 : 0.9);
});

it.each([0, 1, 2])(
  'holds about four outcomes of five in its interval, at horizon %i',
  (horizon) => {
    const held = SEEDS.filter((seed) => {
      const [daily, known] = [seasonal(seed, 240), 200 + (seed % 7)];
      const { days, prediction } = forecast(daily.slice(0, known))[horizon];
      const actual = sum(daily.slice(known, known + days));
      return prediction.low <= actual && actual <= prediction.high;
    });
    expect(held.length / SEEDS.length).toSatisfy((share) => share >= 0.7 && share <= 0.95);
  },
);

it.each([1, 7, 30])('does not peek at the days that it predicts, %i ahead', (days) => {
  const daily = seasonal(5, 120);
  const otherFuture = daily.map((count, day) => (day < 60 ? count : count + 1000));
  const said = (series, origin) => {
    const { weekday, naive } = backtest(series, days).find((trial) => trial.origin === origin);
    return { weekday, naive };
  };
  expect(said(otherFuture, 60)).toEqual(said(daily, 60));
  expect(said(otherFuture, 61).weekday + said(otherFuture, 61).naive).toBeGreaterThan(1000);
});

it('uses the naive forecast where that did better, as on a steady rise', () => {
  const [{ prediction }] = forecast(Array.from({ length: 60 }, (_, day) => 10 + 2 * day));
  expect(prediction).toMatchObject({ method: 'naive', expected: 128, risk: 'high' });
  expect(prediction.backtest.naive.error).toBe(2);
});

it('states no accuracy when there were no alerts to predict', () => {
  const [{ prediction }] = forecast(Array.from({ length: 30 }, () => 0));
  expect(prediction).toMatchObject({ risk: 'low', backtest: { naive: { accuracy: null } } });
});
