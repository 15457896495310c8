import fc from 'fast-check';
import { expect, it } from 'vitest';
import { utf16 } from '../making';
import { findObservables } from './observable-finder';

function found(bytes) {
  const all = [];
  findObservables(bytes, (value, place, width) => all.push([value, place, width]));
  return all;
}
const values = (text) => found(Buffer.from(text, 'latin1')).map(([value]) => value);

const WRITTEN = [
  ['203.0.113.7', '203.0.113.7'],
  ['Drop.Bad.EXAMPLE', 'drop.bad.example'],
  ['2001:DB8:0:0:0:0:0:1', '2001:db8::1'],
  ['2001:db8::7', '2001:db8::7'],
  ['HTTP://bad.example:80/a?b=1', 'http://bad.example/a?b=1'],
  ['ann.lee+x@bad.example', 'ann.lee+x@bad.example'],
  ['AB12'.repeat(8), 'ab12'.repeat(8)],
  ['cd34'.repeat(16), 'cd34'.repeat(16)],
  ['t13d1516h2_0123456789ab_ba9876543210', 't13d1516h2_0123456789ab_ba9876543210'],
  [`0x${'Ab12'.repeat(10)}`, `0x${'ab12'.repeat(10)}`],
];

it('finds each kind once, in both encodings and at any place among other bytes', () => {
  const noise = fc.uint8Array({ maxLength: 70 });
  fc.assert(
    fc.property(fc.constantFrom(...WRITTEN), fc.constantFrom(1, 2), noise, noise, (...given) => {
      const [[written, value], width, before, after] = given;
      const text = width === 1 ? Buffer.from(written) : utf16(written);
      const gap = Buffer.alloc(2);
      const all = found(Buffer.concat([before, gap, text, gap, after]));
      expect(all.filter(([one]) => one === value)).toEqual([[value, before.length + 2, width]]);
    }),
    { seed: 9, numRuns: 1000 },
  );
});

it.each(WRITTEN)('finds %s when it is all that there is', (written, value) => {
  expect(found(Buffer.from(written))).toContainEqual([value, 0, 1]);
  expect(found(utf16(written))).toContainEqual([value, 0, 2]);
});

it.each([
  ['203.0.113.70 1203.0.113.7 1.3.6.1.4.1', ['203.0.113.70']],
  ['Host: bad.example:8443\r\n', ['bad.example']],
  ['peer=[2001:db8::1]:443, 203.0.113.7:80.', ['2001:db8::1', '203.0.113.7']],
  ['src:2001:db8::1', ['2001:db8::1']],
  ['u=%2Fbad.example and %bad.example', ['bad.example', 'bad.example']],
  ['Chrome/120.0.0.0 Version=4.0.0.0 kernel32.dll Face::add 12:30:45', []],
  ['\x2ahttps://bad.example/x\xff', ['https://bad.example/x', 'bad.example']],
  ['Qhttps://203.0.113.7/x', ['https://203.0.113.7/x', '203.0.113.7']],
  [`file_${'ab12'.repeat(8)}_x ${'ab12'.repeat(8)}0`, ['ab12'.repeat(8)]],
])('reads %j as whole words', (text, expected) => {
  expect(values(text).map(String).sort()).toEqual(expected.toSorted());
});

it('gives a URL without the script or sentence around it', () => {
  expect(values("get('http://bad.example/a');x")).toContain('http://bad.example/a');
  expect(values('see http://bad.example/a.')).toContain('http://bad.example/a');
});

it('finds UTF-16 that directly follows an ASCII string', () => {
  const bytes = Buffer.concat([Buffer.from('name\0'), utf16('bad.example')]);
  expect(found(bytes)).toContainEqual(['bad.example', 5, 2]);
});
