import {
  BADGE_KINDS,
  formatDuration,
  formatPercent,
  type BadgeKind,
  type PublicService,
  type ServiceState,
  type UptimeWindow,
} from '@parapet/core';
import { makeBadge } from 'badge-maker';

/** What is measured, its value, and the colour behind that. */
type Reading = [what: string, value: string, colour: string];

const GREY = 'lightgrey';
const STATE_COLOURS: Record<ServiceState, string> = {
  up: 'brightgreen',
  degraded: 'yellow',
  down: 'red',
  maintenance: 'blue',
  unknown: GREY,
};
const GRADE_COLOURS: Record<string, string> = { A: 'brightgreen', B: 'green', C: 'yellow' };
const UPTIME_COLOURS = [
  { from: 99.9, colour: 'brightgreen' },
  { from: 99, colour: 'green' },
  { from: 95, colour: 'yellow' },
];
// What XML cannot hold, even escaped.
const NOT_XML = /[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu;

const unknown = (what: string): Reading => [what, 'unknown', GREY];

function read({ state, responseTime, grade, uptimes }: PublicService, kind: BadgeKind): Reading {
  if (kind === 'state') return ['', state, STATE_COLOURS[state]];
  if (kind === 'latency')
    return responseTime === null ? unknown(kind) : [kind, formatDuration(responseTime), 'blue'];
  if (kind === 'grade')
    return grade
      ? ['security', grade, GRADE_COLOURS[grade.charAt(0)] ?? 'red']
      : unknown('security');
  const what = kind.replace('-', ' ');
  const percent = uptimes[kind.replace('uptime-', '') as UptimeWindow];
  if (percent === null) return unknown(what);
  const colour = UPTIME_COLOURS.find(({ from }) => percent >= from)?.colour ?? 'red';
  return [what, formatPercent(percent), colour];
}

export function badgeKinds({ showGrades }: { showGrades: boolean }): BadgeKind[] {
  return BADGE_KINDS.filter((kind) => kind !== 'grade' || showGrades);
}

export function drawBadge(service: PublicService, kind: BadgeKind): string {
  const [what, message, color] = read(service, kind);
  return makeBadge({ label: `${service.name.replace(NOT_XML, '')} ${what}`, message, color });
}
