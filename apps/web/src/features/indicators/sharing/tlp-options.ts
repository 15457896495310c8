import { tlpLabel } from '@parapet/api-client';
import { TLP_LEVELS } from '@parapet/core';

export const TLP_OPTIONS = Object.fromEntries(TLP_LEVELS.map((tlp) => [tlp, tlpLabel(tlp)]));

export const AUDIENCE_FIELD = {
  name: 'audience',
  label: 'Audience',
  hint: 'What a source marked more strictly is left out, with its notes, tags and attribution.',
  options: TLP_OPTIONS,
};
