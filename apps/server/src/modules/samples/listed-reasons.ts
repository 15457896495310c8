import { listedReasonId, type FileReport, type Indicator, type Reason } from '@parapet/core';
import { topicsOf } from '@parapet/engines';
import type { Listings } from './sample-intelligence';

export const INTELLIGENCE_STEP = 'Intelligence';

const MAX_VALUES_TOLD = 20;
const MAX_SOURCES_NAMED = 3;
const CATEGORIES = new Set(['ransomware', 'phishing', 'malware']);

type Hashed = Partial<Record<'md5' | 'sha1' | 'sha256', string | null>>;

export const hashesOf = ({ sha256, sha1, md5 }: Hashed): string[] =>
  [sha256, sha1, md5].flatMap((hash) => hash ?? []);

export const sourcesOf = (indicators: readonly Indicator[] = []): string[] => [
  ...new Set(indicators.flatMap(({ sources }) => sources.map(({ name }) => name))),
];

function reason(
  value: string,
  indicators: Indicator[],
  severity: Reason['severity'],
  subject: string,
): Reason {
  const topics = indicators.flatMap(({ tags }) => tags.flatMap(topicsOf));
  return {
    id: listedReasonId(value),
    step: INTELLIGENCE_STEP,
    severity,
    message: `${subject} is listed by ${sourcesOf(indicators).slice(0, MAX_SOURCES_NAMED).join(', ')}`,
    category: topics.find((topic) => CATEGORIES.has(topic)) ?? null,
    techniques: [],
  };
}

/** To be a listed file is malicious. To name a listed value is only suspicious: reports do it too. */
export function listedReasons(
  files: readonly (Hashed & Pick<FileReport, 'name' | 'values'>)[],
  listings: Listings,
): Reason[] {
  const told = new Map<string, Reason>();
  function tell(value: string, severity: Reason['severity'], subject: string): void {
    const indicators = listings.get(value);
    if (indicators && !told.has(value))
      told.set(value, reason(value, indicators, severity, subject));
  }
  for (const file of files) {
    const hash = hashesOf(file).find((one) => listings.has(one));
    if (hash) tell(hash, 'high', `The hash of ${file.name}`);
  }
  for (const { name, values } of files)
    for (const { value } of values)
      if (told.size < MAX_VALUES_TOLD) tell(value, 'medium', `${name} holds ${value}, which`);
  return [...told.values()];
}
