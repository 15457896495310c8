import { formatCount, pluralise, type SiteFileItem, type SiteFileReport } from '@parapet/core';

const MAX_VALUE_LENGTH = 120;

export const changesSomething = ({ action }: SiteFileItem): boolean =>
  action !== 'unchanged' && action !== 'skipped';

/** Such as "3 websites added, 1 updated, 2 skipped". */
export function summariseSiteFile(report: SiteFileReport): string {
  const { dryRun, added, updated, removed, unchanged } = report;
  const others = { updated, removed, unchanged, skipped: report.skipped - unchanged };
  const counts = Object.entries(others).flatMap(([word, count]) =>
    count > 0 ? [`${formatCount(count)} ${word}`] : [],
  );
  return [`${pluralise(added, 'website')} ${dryRun ? 'would be ' : ''}added`, ...counts].join(', ');
}

export function formatChange({ field, from, to }: SiteFileItem['changes'][number]): string {
  const [was, is] = [from, to].map((value) => JSON.stringify(value ?? null));
  const short = (text = ''): string =>
    text.length > MAX_VALUE_LENGTH ? `${text.slice(0, MAX_VALUE_LENGTH)}…` : text;
  return was === is ? `${field}: the file's secret` : `${field}: ${short(was)} → ${short(is)}`;
}
