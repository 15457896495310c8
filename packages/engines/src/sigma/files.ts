import { looksLikeSigma, ruleKindOfArchive } from '@parapet/core';
import type { Format } from '../readers/reader';

export const SIGMA_FORMAT: Format = {
  id: 'sigma',
  title: 'Sigma rules',
  recognise({ name, lines, entryNames }) {
    if (!entryNames) return looksLikeSigma(name, lines) ? 'certain' : 'no';
    return ruleKindOfArchive(name, entryNames) === 'sigma' ? 'certain' : 'no';
  },
};
