import { parseHunt } from '@parapet/core';
import { expect, it } from 'vitest';
import { completionsAt, placeAt, valuesQuery } from './completion';

const FIELDS = ['host.name', 'user.name', 'TargetUserName', 'odd name'];
const VALUES = ['ann', 'Joan "J" Lee'];

function completed(before: string) {
  const place = placeAt(before);
  const known = place?.wants === 'value' ? VALUES : FIELDS;
  return place
    ? completionsAt(place, known).map(({ text }) => before.slice(0, place.start) + text)
    : [];
}

it.each([
  ['use', ['user.name:', 'TargetUserName:']],
  ['a and not (od', ['a and not ("odd name":']],
  ['user.name:an', ['user.name:ann ', String.raw`user.name:"Joan \"J\" Lee" `]],
  ['user.name:"joan ', [String.raw`user.name:"Joan \"J\" Lee" `]],
  ['user.name:(bob or ann', ['user.name:(bob or ann ']],
  ['user.name:ann ', []],
  ['"the use', []],
  ['* | ra', ['* | rare ']],
  ['* | stats count, d', ['* | stats count, dc(']],
  ['* | stats dc(ho', ['* | stats dc(host.name']],
  ['* | top 5 a | sort -ho', ['* | top 5 a | sort -host.name']],
  ['* | head ', []],
])('completes %s', (before, expected) => {
  expect(completed(before)).toEqual(expected);
});

it('asks for values by a query in which what was typed stays text', () => {
  const typed = 'C:\\a (b) | "c" *';
  expect(parseHunt(valuesQuery('Image', typed)).predicate).toMatchObject({
    pattern: [typed, { wildcard: 'any' }],
  });
});
