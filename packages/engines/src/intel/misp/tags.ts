import { strictestTlp } from '@parapet/core';
import { tlpNamed } from '../lenient-fields';
import type { Claim } from '../records';
import { clusterName, entityTypeOfGalaxy } from './cluster';

export const MAX_TAGS = 30;

const GALAXY_TAG = /^misp-galaxy:([\w-]+)="(.+)"$/;
const CONFIDENCE_TAG =
  /^(?:misp:confidence-level|estimative-language:confidence-in-analytic-judgment)="(.+)"$/;
// The numerical values of those two taxonomies.
const CONFIDENCES = new Map([
  ['completely-confident', 1],
  ['usually-confident', 0.75],
  ['fairly-confident', 0.5],
  ['rarely-confident', 0.25],
  ['unconfident', 0],
  ['high', 0.95],
  ['moderate', 0.55],
  ['low', 0],
]);

export type TagMeaning = Pick<Claim, 'tlp' | 'group' | 'confidence'> & { tags: string[] };

export function meaningOfTags(names: readonly string[]): TagMeaning {
  const actors = names.flatMap((name) => {
    const [, galaxy = '', value = ''] = GALAXY_TAG.exec(name) ?? [];
    return entityTypeOfGalaxy(galaxy) === 'actor' ? clusterName(value) : [];
  });
  return {
    tlp: strictestTlp(names.map(tlpNamed)) ?? undefined,
    group: actors[0],
    confidence: names
      .map((name) => CONFIDENCES.get(CONFIDENCE_TAG.exec(name)?.[1] ?? ''))
      .find((confidence) => confidence !== undefined),
    tags: names.filter((name) => !tlpNamed(name)).slice(0, MAX_TAGS),
  };
}
