import { expect, it } from 'vitest';
import { groundsOf } from './harms';

const grounds = (description, motives = []) =>
  groundsOf([{ source: 'feed', says: { description, motives } }]);

it('quotes the sentence, or the motive, that ascribes each harm', () => {
  expect(grounds('It began in 2019. It extorts U.S. schools. It is small.', ['Sabotage'])).toEqual([
    { activity: 'extortion', words: 'It extorts U.S. schools.', source: 'feed' },
    { activity: 'sabotage', words: 'Sabotage', source: 'feed' },
  ]);
});

it('cuts a long sentence at words, around the one that matters', () => {
  const [{ words }] = grounds(`${'before '.repeat(50)}a wiper${' after'.repeat(50)}`);
  expect(words).toMatch(/^… (before )+a wiper( after)+ …$/);
});

it.each([
  'It collects documents for espionage.',
  'There is no evidence of destructive capability.',
  'It steals data rather than deploying ransomware.',
  'Its servers were the subject of a disruption by law enforcement.',
])('finds no harm in: %s', (description) => {
  expect(grounds(description)).toEqual([]);
});
