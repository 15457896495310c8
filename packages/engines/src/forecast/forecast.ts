import {
  FORECAST_INTERVAL,
  FORECAST_MARGIN,
  FORECAST_WEEKS,
  type BacktestScore,
  type Horizon,
  type Prediction,
} from '@parapet/core';

const WEEK = 7;
const WARM_UP_DAYS = 2 * WEEK;
const MAX_TRIALS = 180;
/** The normal distribution holds `FORECAST_INTERVAL` within this many standard deviations. */
const DEVIATIONS = 1.28;

/** Each needs enough to learn from, and then enough to be tried on. */
const HORIZONS = [
  { days: 1, neededDays: 28 },
  { days: 7, neededDays: 42 },
  { days: 30, neededDays: 90 },
];

/** Counts for each day, oldest first. */
type Daily = readonly number[];
type Method = Prediction['method'];

const sum = (values: Daily): number => values.reduce((total, value) => total + value, 0);
const mean = (values: Daily): number => sum(values) / values.length;

/** Each gives the total of the `days` that follow `past`. */
const METHODS: Record<Method, (past: Daily, days: number) => number> = {
  weekday(past, days) {
    const recent = past.slice(-FORECAST_WEEKS * WEEK);
    const averageFor = (ahead: number): number =>
      mean(recent.filter((_, day) => (recent.length + ahead - day) % WEEK === 0));
    return sum(Array.from({ length: days }, (_, ahead) => averageFor(ahead)));
  },
  naive: (past, days) => sum(past.slice(-days)),
};

export interface Trial extends Record<Method, number> {
  /** How many days had passed. */
  origin: number;
  actual: number;
}

/** What each method would have said on each past day, knowing only the days before it. */
export function backtest(daily: Daily, days: number): Trial[] {
  const last = daily.length - days;
  const first = Math.max(WARM_UP_DAYS, days, last - MAX_TRIALS + 1);
  return Array.from({ length: last - first + 1 }, (_, index) => {
    const origin = first + index;
    const past = daily.slice(0, origin);
    return {
      origin,
      actual: sum(daily.slice(origin, origin + days)),
      weekday: METHODS.weekday(past, days),
      naive: METHODS.naive(past, days),
    };
  });
}

const missesOf = (trials: Trial[], method: Method): number[] =>
  trials.map((trial) => Math.abs(trial[method] - trial.actual));

function score(trials: Trial[], method: Method): BacktestScore {
  const error = mean(missesOf(trials, method));
  const actual = mean(trials.map((trial) => trial.actual));
  return { error, accuracy: actual > 0 ? Math.max(0, 1 - error / actual) : null };
}

function riskOf(expected: number, usual: number): Prediction['risk'] {
  if (expected === 0) return 'low';
  if (Math.abs(expected - usual) < Math.max(usual * FORECAST_MARGIN, 1)) return 'medium';
  return expected > usual ? 'high' : 'low';
}

function predict(daily: Daily, days: number): Prediction {
  const trials = backtest(daily, days);
  const [weekday, naive] = [score(trials, 'weekday'), score(trials, 'naive')];
  const method = weekday.error < naive.error ? 'weekday' : 'naive';
  const estimate = METHODS[method](daily, days);
  const misses = missesOf(trials, method).toSorted((a, b) => a - b);
  // Trials overlap, so their misses can be small by luck. Counts vary by their square root at least.
  const reach = Math.max(
    misses[Math.ceil((misses.length + 1) * FORECAST_INTERVAL) - 1] ?? 0,
    DEVIATIONS * Math.sqrt(estimate),
  );
  const expected = Math.round(estimate);
  const usual = mean(daily) * days;
  return {
    expected,
    low: Math.max(0, Math.round(estimate - reach)),
    high: Math.round(estimate + reach),
    usual,
    risk: riskOf(expected, usual),
    method,
    backtest: { trials: trials.length, weekday, naive },
  };
}

/** The next 24 hours, 7 days and 30 days. Days that are unknown must be left out, not given as 0. */
export function forecast(daily: Daily): Horizon[] {
  return HORIZONS.map((horizon) => ({
    ...horizon,
    prediction: daily.length < horizon.neededDays ? null : predict(daily, horizon.days),
  }));
}
