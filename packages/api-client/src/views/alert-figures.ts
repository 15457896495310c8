import {
  FORECAST_INTERVAL,
  FORECAST_MARGIN,
  FORECAST_WEEKS,
  formatCount,
  pluralise,
  REGION_LABELS,
  type Alert,
  type AlertCountries,
  type AlertTally,
  type BacktestScore,
  type Horizon,
  type Prediction,
} from '@parapet/core';
import { countryName } from './access';
import { quantity, text, type Badge, type Cell } from './cell';

export type Place = AlertTally & { name: string };

export function placesOf(
  counted: AlertCountries,
): Record<'regions' | 'countries' | 'others', Place[]> {
  return {
    regions: counted.regions.map((one) => ({ ...one, name: REGION_LABELS[one.region] })),
    countries: counted.countries.map((one) => ({ ...one, name: countryName(one) ?? one.country })),
    others: [
      { ...counted.private, name: 'Private addresses' },
      { ...counted.unknown, name: 'Country unknown' },
      { ...counted.withoutAddress, name: 'No address' },
    ],
  };
}

export const countryCell = ({ country }: Alert): Cell => text(country && countryName({ country }));

export const FORECAST_RULES = {
  Model: `Each coming day is the average of the same weekday over the last ${FORECAST_WEEKS} weeks. The naive forecast repeats the last period.`,
  Backtest:
    'Both are tried on each past day, knowing only the days before it. The one that missed by less is used.',
  Interval: `Wide enough for ${FORECAST_INTERVAL * 100}% of those misses.`,
  Reading: `High or Low when the forecast is ${FORECAST_MARGIN * 100}%, and at least one alert, above or below the usual number; Low when none is expected. It speaks of volume, not of severity.`,
};

export const horizonLabel = ({ days }: Horizon): string =>
  days === 1 ? 'Next 24 hours' : `Next ${days} days`;

export const forecastBadge = ({ risk }: Prediction): Badge => ({
  label: risk.toUpperCase(),
  tone: risk,
});

export const historyNeeded = ({ neededDays }: Horizon, days: number): string =>
  `Needs ${neededDays} days and has ${days}, so it starts in ${pluralise(neededDays - days, 'day')}.`;

const oneDecimal = (value: number): number => Number(value.toFixed(1));

function scoreCell({ error, accuracy }: BacktestScore): Cell {
  const share = accuracy === null ? '' : `, ${Math.floor(accuracy * 100)}% accurate`;
  return text(`Off by ${oneDecimal(error)}${share}`);
}

export function predictionFacts(prediction: Prediction): Record<string, Cell> {
  const { low, high, usual, method, backtest } = prediction;
  return {
    Interval: text(`${formatCount(low)} to ${formatCount(high)}`),
    Usual: quantity(oneDecimal(usual)),
    Model: scoreCell(backtest.weekday),
    Naive: scoreCell(backtest.naive),
    'Tried on': text(pluralise(backtest.trials, 'past day')),
    Used: text(method === 'naive' ? 'Naive: the model did no better' : 'The model'),
  };
}
