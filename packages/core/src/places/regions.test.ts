import { expect, it } from 'vitest';
import { regionSchema } from './region-schema';
import { regionOf } from './regions';

it('takes both spellings of a region, and names the choices for any other', () => {
  const written = ['america', 'Americas', 'middle-east', 'middle_east', 'Middle East'];
  expect(new Set(written.map((one) => regionSchema.parse(one)))).toEqual(
    new Set(['americas', 'middle_east']),
  );
  expect(regionSchema.safeParse('atlantis').error.issues[0].message).toContain('europe, americas');
});

it('gives a region to every country that has a time zone, but for Antarctica', () => {
  const letters = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ'.split('');
  const countries = letters
    .flatMap((first) => letters.map((second) => new Intl.Locale(`und-${first}${second}`)))
    .filter((locale) => (locale.getTimeZones?.() ?? locale.timeZones)?.length > 0)
    .map(({ region }) => region);
  expect(countries.length).toBeGreaterThan(240);
  expect(new Set(countries.filter((country) => !regionOf(country)))).toEqual(new Set(['AQ']));
});
