import { gradeOf, type CheckFinding, type SecurityGrade } from '@parapet/core';
import type { OutboundResponse } from '../../../platform/outbound/door';
import { gradeBanners } from './banners';
import { gradeCookies } from './cookies';
import { gradeCors } from './cors';
import { gradeHeaders } from './headers';
import { loss, scoreOf, worstFirst, type Mark } from './marks';
import { readPage, type PageContent } from './page-content';
import type { Unread } from './page-text';
import { gradeIntegrity, gradeMixedContent, scriptOriginsOf } from './resources';
import type { Ask } from './responses';
import { gradeHsts, gradeRedirection } from './transport';

export const MAX_INSPECTED_BYTES = 4 * 1024 * 1024;

export interface SecurityReport {
  /** From 0 to 100. */
  score: number;
  grade: SecurityGrade;
  /** Worst first. */
  findings: CheckFinding[];
  /** The other origins that the page loads scripts from, sorted. Null when it was not read whole. */
  scriptOrigins: string[] | null;
}

function gradeContent(url: URL, content: PageContent | Unread): Mark[] {
  if ('reason' in content) {
    const problem = `The page was not read for scripts, meta tags or mixed content, because ${content.reason}`;
    return [loss(20, problem, content.fix)];
  }
  return [...gradeIntegrity(url, content.resources), ...gradeMixedContent(url, content.resources)];
}

/** Passive: judges what any visitor is sent, by the points of MDN's HTTP Observatory. */
export async function inspectSecurity(page: OutboundResponse, ask: Ask): Promise<SecurityReport> {
  const [reading, cors, redirection] = await Promise.all([
    readPage(page),
    gradeCors(page, ask),
    gradeRedirection(page, ask),
  ]);
  const content = 'reason' in reading ? null : reading;
  const hsts = gradeHsts(page);
  const marks = [
    redirection,
    hsts,
    ...gradeContent(page.url, reading),
    ...gradeHeaders(page, content),
    ...gradeCookies(page, hsts.points === 0),
    cors,
    ...gradeBanners(page, content?.generators ?? []),
  ];
  const score = scoreOf(marks);
  return {
    score,
    grade: gradeOf(score),
    findings: worstFirst(marks).flatMap(({ finding }) => finding ?? []),
    scriptOrigins: content && scriptOriginsOf(page.url, content.resources),
  };
}
