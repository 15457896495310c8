import { expect, it, onTestFinished, vi } from 'vitest';
import { inBatches } from './batches';

it('hands a lone item over at once, and a flood in order at its own pace', () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const taken = [];
  const batches = inBatches(200, (items) => taken.push(items));
  [1, 2, 3].forEach(batches.add);
  expect(taken).toEqual([[1]]);
  vi.advanceTimersByTime(400);
  [4, 5].forEach(batches.add);
  batches.end();
  expect(taken).toEqual([[1], [2, 3], [4], [5]]);
  expect(vi.getTimerCount()).toBe(0);
});
