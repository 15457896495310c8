import {
  badge,
  COUNTRY_CREDIT,
  FORECAST_RULES,
  forecastBadge,
  historyNeeded,
  horizonLabel,
  placesOf,
  predictionFacts,
  quantity,
  severityBadge,
  text,
  type Cell,
  type Place,
} from '@parapet/api-client';
import { pluralise, type AlertCountries, type AlertForecast, type Horizon } from '@parapet/core';
import type { Details } from '../text/details';

const placeRow = ({ name, threats, level, query }: Place): Cell[] => [
  text(name),
  quantity(threats),
  badge(level && severityBadge(level)),
  text(query),
];

export function countryDetails(counted: AlertCountries): Details {
  const { regions, countries, others } = placesOf(counted);
  return {
    title: 'Alerts by the country of their outside address',
    summary: COUNTRY_CREDIT,
    fields: { Alerts: quantity(counted.total) },
    sections: [
      { title: 'Regions', rows: regions.map(placeRow) },
      { title: 'Countries', rows: countries.map(placeRow), empty: 'No alert has a country' },
      { title: 'Not located', rows: others.map(placeRow) },
    ],
  };
}

const labelled = (facts: Record<string, Cell>): Cell[][] =>
  Object.entries(facts).map(([label, cell]) => [text(label), cell]);

function horizonRows(horizon: Horizon, days: number): Cell[][] {
  const { prediction } = horizon;
  if (!prediction) return [[text(`Not enough history. ${historyNeeded(horizon, days)}`)]];
  return labelled({
    Reading: badge(forecastBadge(prediction)),
    Expected: quantity(prediction.expected),
    ...predictionFacts(prediction),
  });
}

export function forecastDetails({ history, horizons }: AlertForecast): Details {
  const rules = horizons.some(({ prediction }) => prediction) ? FORECAST_RULES : {};
  return {
    title: 'Forecast of alert volume',
    fields: { History: text(pluralise(history.length, 'day')) },
    sections: [
      ...horizons.map((horizon) => ({
        title: horizonLabel(horizon),
        rows: horizonRows(horizon, history.length),
      })),
      {
        title: 'How it is made',
        rows: Object.entries<string>(rules).map((pair) => pair.map(text)),
      },
    ],
  };
}
