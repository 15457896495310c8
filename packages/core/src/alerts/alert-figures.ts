import { z } from 'zod';
import { timeSchema } from '../api/values';
import { REGIONS } from '../places/regions';
import { severitySchema } from './severity';

const tally = {
  threats: z.number().int(),
  level: severitySchema.nullable().describe('The highest severity among them'),
  query: z.string().describe('Finds them in the list of alerts'),
};
const tallySchema = z.object(tally);
export type AlertTally = z.infer<typeof tallySchema>;

export const alertCountriesSchema = z
  .object({
    total: z.number().int(),
    regions: z.array(z.object({ region: z.enum(REGIONS), ...tally })),
    countries: z.array(z.object({ country: z.string(), ...tally })).describe('The most first'),
    private: tallySchema.describe('Every address of the alert is private'),
    unknown: tallySchema.describe('Its outside address has no known country'),
    withoutAddress: tallySchema,
  })
  .meta({ id: 'AlertCountries' });
export type AlertCountries = z.infer<typeof alertCountriesSchema>;

const scoreSchema = z.object({
  error: z.number().describe('By how many alerts it missed, on average'),
  accuracy: z
    .number()
    .nullable()
    .describe('1 less all its misses over all the alerts, at least 0. Null when there were none'),
});
export type BacktestScore = z.infer<typeof scoreSchema>;

const predictionSchema = z.object({
  expected: z.number().int(),
  low: z.number().int(),
  high: z.number().int(),
  usual: z.number().describe('The average for a period of this length, over all the history'),
  risk: z.enum(['low', 'medium', 'high']),
  method: z.enum(['weekday', 'naive']).describe('Whichever missed by less in the backtest'),
  backtest: z.object({ trials: z.number().int(), weekday: scoreSchema, naive: scoreSchema }),
});
export type Prediction = z.infer<typeof predictionSchema>;

const horizonSchema = z.object({
  days: z.number().int(),
  neededDays: z.number().int().describe('Of history'),
  prediction: predictionSchema.nullable().describe('Null while there is not enough history'),
});
export type Horizon = z.infer<typeof horizonSchema>;

export const alertForecastSchema = z
  .object({
    history: z
      .array(z.object({ from: timeSchema, alerts: z.number().int() }))
      .describe('Whole days up to the last full hour, oldest first, since the organisation began'),
    horizons: z.array(horizonSchema),
  })
  .meta({ id: 'AlertForecast' });
export type AlertForecast = z.infer<typeof alertForecastSchema>;
