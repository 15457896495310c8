import { expect, it } from 'vitest';
import { pivotValues } from './pivot-values';

it('finds what a JSON record mentions, and takes neither its keys nor its escapes for domains', () => {
  const text = JSON.stringify({
    'host.name': 'web',
    note: 'see\nbad.example',
    peer: '203.0.113.9:22',
  });
  const found = pivotValues([{ label: 'event.original', text, kind: 'code', isRaw: true }]);
  expect(found.map((value) => value.text)).toEqual(['bad.example', '203.0.113.9']);
});
