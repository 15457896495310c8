import { expect, it } from 'vitest';
import { BOX, layOutGraph } from './graph-layout';

const node = (address, hop, units) => ({ address, hop, tracedUnits: String(units) });
const edge = (from, to, units) => ({ from, to, tracedUnits: String(units), mixing: false });

it('draws the largest of a wide hop, and always the way to a listed address', () => {
  const fan = Array.from({ length: 30 }, (_, at) => node(`a${at}`, 1, at + 1));
  const { boxes, flows, height } = layOutGraph({
    nodes: [node('start', 0, 465), ...fan, node('listed', 2, 1), node('beyond', 2, 2)],
    edges: [
      ...fan.map(({ address, tracedUnits }) => edge('start', address, tracedUnits)),
      edge('start', 'a0', 4),
      edge('a0', 'listed', 1),
      edge('a1', 'beyond', 2),
    ],
    exposures: [{ path: ['start', 'a0', 'listed'] }],
  });
  expect(boxes.map((box) => box.node.address).join(' ')).toBe(
    'start a29 a28 a27 a26 a25 a24 a23 a22 a0 listed',
  );
  expect(new Set(boxes.map(({ x, y }) => `${x} ${y}`)).size).toBe(boxes.length);
  expect(boxes.at(-1).y + BOX.height).toBe(height);
  expect(flows.filter(({ to }) => to.node.address === 'a0')).toMatchObject([{ units: 5n }]);
});
