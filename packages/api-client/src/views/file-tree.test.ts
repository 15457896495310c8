import { listedReasonId } from '@parapet/core';
import { expect, it } from 'vitest';
import { fileTree } from './file-tree';

const file = (index, parent, more = {}) => ({
  index,
  parent,
  sha256: `hash-${index}`,
  values: [],
  reasons: [],
  steps: [{ outcome: 'finished' }],
  ...more,
});
const verdicts = (files, more = {}) =>
  fileTree({ files, reasons: [], steps: [], ...more }).map((one) => [one.file.index, one.verdict]);

it('calls neither a listed file nor what holds it clean', () => {
  const values = [{ value: 'bad.example', listedBy: ['A feed'] }];
  const files = [file(0, null), file(1, 0), file(2, 0), file(3, 1), file(4, 0, { values })];
  expect(
    verdicts(files, { reasons: [{ id: listedReasonId('hash-3'), severity: 'high' }] }),
  ).toEqual([
    [0, 'malicious'],
    [1, 'malicious'],
    [3, 'malicious'],
    [2, 'clean'],
    [4, 'suspicious'],
  ]);
});

it('calls no file clean when a step of the whole analysis failed', () => {
  expect(verdicts([file(0, null)], { steps: [{ outcome: 'failed' }] })).toEqual([
    [0, 'inconclusive'],
  ]);
});
