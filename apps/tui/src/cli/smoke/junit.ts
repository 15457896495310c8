import { SECOND, type SelfCheck } from '@parapet/core';
import { printable } from '../../text/printable';

// XML 1.0 cannot hold control characters, even as references.
const escaped = (text: string): string =>
  printable(text).replace(/[<>&"']/g, (found) => `&#${found.charCodeAt(0)};`);

function testCase({ name, ok, ms, detail }: SelfCheck): string {
  const outcome = ok
    ? `<system-out>${escaped(detail)}</system-out>`
    : `<failure message="${escaped(detail)}"/>`;
  return `    <testcase classname="smoke" name="${escaped(name)}" time="${ms / SECOND}">${outcome}</testcase>`;
}

export function junitReport(checks: readonly SelfCheck[]): string {
  const failures = checks.filter(({ ok }) => !ok).length;
  const seconds = checks.reduce((sum, { ms }) => sum + ms, 0) / SECOND;
  const totals = `tests="${checks.length}" failures="${failures}" errors="0" time="${seconds}"`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${totals}>`,
    `  <testsuite name="parapet smoke" ${totals}>`,
    ...checks.map(testCase),
    '  </testsuite>',
    '</testsuites>',
    '',
  ].join('\n');
}
