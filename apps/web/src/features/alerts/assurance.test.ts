import { expect, test } from 'vitest';
import { assurance } from './assurance';

const nothing = { events: 0, indicators: 0, websitesDown: 0 };

test.each([nothing, { ...nothing, events: 9 }, { ...nothing, indicators: 9 }])(
  'nothing is called secure when nothing was checked: %j',
  (metrics) => expect(assurance(metrics, 0).sentence).toMatch(/^Not checked/),
);

test('secure says what was checked', () => {
  expect(assurance({ ...nothing, events: 1200, indicators: 1 }, 2)).toEqual({
    secure: true,
    sentence: 'All systems secure: 2 websites online, 1,200 events checked against 1 indicator.',
  });
});

test('a failing website is not secure, though its alert has not opened yet', () => {
  expect(assurance({ events: 5, indicators: 5, websitesDown: 1 }, 3).secure).toBe(false);
});
