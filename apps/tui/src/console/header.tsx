import type { LiveStatus } from '@parapet/api-client';
import { useClient, useLiveState } from '@parapet/api-client/react';
import { EVERY_ORGANISATION, type Identity } from '@parapet/core';
import type { ReactElement } from 'react';
import type { Section } from '../screens/screens';
import { faint, gap, lineWidth, span, spread, type Line, type Span } from '../text/line';
import { Lines } from '../ui/lines';
import type { NamedView } from '../ui/named-view';

export const HEADER_HEIGHT = 2;
const LEAST_CRUMBS_WIDTH = 30;

const LIVE_BADGES: Record<LiveStatus, Span> = {
  connecting: faint('○ wait '),
  connected: span('● live ', { tone: 'good' }),
  lost: span('○ lost ', { tone: 'medium' }),
};

/** The oldest make way for the newest. */
function breadcrumbs(crumbs: readonly string[], width: number): Line {
  const from = (first: number): Line => [
    span(' Parapet', { bold: true }),
    ...(first > 0 ? [faint(' › …')] : []),
    ...crumbs.slice(first).flatMap((crumb, at, shown) => {
      const isLast = at === shown.length - 1;
      return [faint(' › '), span(crumb, isLast ? { tone: 'accent', bold: true } : {})];
    }),
  ];
  const lines = crumbs.map((_, first) => from(first));
  return lines.find((line) => lineWidth(line) < width) ?? lines.at(-1) ?? [];
}

function sectionKeys(sections: readonly Section[], width: number): Line {
  const spaced = (space: number): Line =>
    sections.flatMap(({ key, title }) => [gap(space), faint(key), span(` ${title}`)]);
  return lineWidth(spaced(2)) <= width ? spaced(2) : spaced(1);
}

/** By the names that `:` takes. Where they do not all fit, the first make way for the current one. */
function viewTabs({ key, title, views }: Section, current: NamedView, width: number): Line {
  const heading = [gap(1), faint(key), span(` ${title} `, { bold: true })];
  const tabs = views.map((view) =>
    view === current
      ? span(`[${view.name}]`, { tone: 'accent', bold: true })
      : faint(` ${view.name} `),
  );
  const upToNext = tabs.slice(0, views.indexOf(current) + 2);
  // An ellipsis at each end, and the line's own margin.
  const room = width - lineWidth(heading) - 3;
  const first = upToNext.findIndex((_, at) => lineWidth(upToNext.slice(at)) <= room);
  return [...heading, ...(first > 0 ? [faint('…')] : []), ...tabs.slice(first)];
}

/** The views of this section, or where it has but one, the other sections; with room, both. */
function waysOn(sections: readonly Section[], current: NamedView, width: number): Line {
  const section = sections.find(({ views }) => views.includes(current));
  const others = sectionKeys(
    sections.filter((other) => other !== section),
    width,
  );
  if (!section || section.views.length === 1) return others;
  const tabs = viewTabs(section, current, width);
  const fitsBoth = lineWidth(tabs) + lineWidth(others) + 2 <= width;
  return spread(tabs, fitsBoth ? [...others, gap(1)] : [], width);
}

interface HeaderProps {
  sections: readonly Section[];
  current: NamedView;
  crumbs: readonly string[];
  identity: Identity;
  width: number;
}

export function Header(props: HeaderProps): ReactElement {
  const { sections, current, crumbs, identity, width } = props;
  const { server, options } = useClient();
  const live = LIVE_BADGES[useLiveState().status];
  const organisation =
    options.organisation === EVERY_ORGANISATION ? 'All organisations' : identity.organisation.name;
  const { host } = new URL(server);
  const whereabouts = [
    [identity.name, organisation, host],
    [organisation, host],
    [organisation],
  ].map((parts) => [faint(parts.join(' · ')), gap(2), live]);
  const leaving = (room: number): Line | undefined =>
    whereabouts.find((line) => lineWidth(line) + room < width);
  const right = leaving(lineWidth(breadcrumbs(crumbs, Infinity))) ??
    whereabouts.slice(-1).find((line) => lineWidth(line) + LEAST_CRUMBS_WIDTH < width) ?? [live];
  const top = spread(breadcrumbs(crumbs, width - lineWidth(right)), right, width);
  return <Lines lines={[top, waysOn(sections, current, width)]} />;
}
