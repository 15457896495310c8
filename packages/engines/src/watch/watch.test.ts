import { expect, it } from 'vitest';
import { TermMatcher } from './term-matcher';
import { readTerm } from './terms';

const matches = (typed, notice) =>
  new TermMatcher([readTerm(typed)]).match({ title: '', description: '', ...notice });

it.each([
  ['acme.example', 'ACME.example', true],
  ['acme.example', 'https://shop.acme.example/about', true],
  ['acme.example', 'Mail of bob@acme.example.', true],
  ['acme.example', 'acme[.]example', true],
  ['https://www.acme.example/', 'acme.example', true],
  ['*.acme.example', 'www.acme.example', true],
  ['bücher.example', 'xn--bcher-kva.example', true],
  ['acme.example', 'notacme.example', false],
  ['acme.example', 'not-acme.example', false],
  ['acme.example', 'acme.example.other.test', false],
  ['shop.acme.example', 'acme.example', false],
  ['Larkspur Ltd.', 'LARKSPUR, Inc', true],
  ['Larkspur', "All of Larkspur's files", true],
  ['Larkspur', 'www.larkspur.example', true],
  ['Larkspur™', 'Larkspur', true],
  ['Larkspur', 'Larkspurs', false],
  ['Larkspur', 'Émlarkspur', false],
  ['Blue Heron', 'Blue-Heron S.p.A.', true],
  ['Blue Heron', 'Heron Blue', false],
  ['Société Fictive S.A.', 'SOCIETE FICTIVE', true],
  ['Müllerwerk GmbH & Co. KG', 'Muellerwerk', true],
  ['Muellerwerk', 'Müllerwerk AG', true],
  ['Mullerwerk', 'Mu\u0308llerwerk', true],
  ['Weißbräu', 'WEISSBRAU', true],
  ['The Finch & Wren Company', 'finch and wren', true],
  ["O'Dowd's", 'ODowds', true],
  ['Q.X.Z.', 'QXZ Corp', true],
  ['青鷺', '株式会社青鷺の資料', true],
])('watching %s, the title %s matches: %s', (typed, title, expected) => {
  expect(matches(typed, { title }).length).toBe(Number(expected));
});

it('tells the victim from one that is only mentioned', () => {
  const asVictim = (notice) => matches('acme.example', notice).map((match) => match.asVictim);
  expect(asVictim({ domain: 'acme.example', description: 'acme.example' })).toEqual([true]);
  expect(asVictim({ title: 'A supplier', description: 'Works for acme.example' })).toEqual([false]);
});

it.each([
  ['HP Inc.', /too short/],
  ['!!!', /too short/],
  ['Bank', /too common/],
  ['The Global Services Ltd', /too common/],
  ['co.uk', /many owners share/],
  ['github.io', /many owners share/],
  ['bob@acme.example', /Watch acme.example instead/],
  ['192.0.2.1', /neither a domain nor a name/],
])('refuses %s, with the reason', (typed, reason) => {
  expect(readTerm(typed).problem).toMatch(reason);
});

it('takes the kind that is asked for', () => {
  expect(readTerm('Acme.com', 'name')).toMatchObject({ kind: 'name', key: 'acme com' });
  expect(readTerm('Acme', 'domain').problem).toMatch(/not a domain/);
});
