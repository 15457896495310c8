import type { LiveStatus } from '@parapet/api-client';
import { useClient, useLiveState } from '@parapet/api-client/react';
import { EVERY_ORGANISATION, type Identity } from '@parapet/core';
import type { ReactElement } from 'react';
import { SCREENS } from '../screens/screens';
import { faint, gap, lineWidth, span, spread, type Line, type Span } from '../text/line';
import { Lines } from '../ui/lines';

const LIVE_BADGES: Record<LiveStatus, Span> = {
  connecting: faint('○ wait '),
  connected: span('● live ', { tone: 'good' }),
  lost: span('○ lost ', { tone: 'medium' }),
};

function tab(title: string, index: number, isCurrent: boolean): Line {
  return isCurrent
    ? [span(` ${index + 1} ${title} `, { tone: 'accent', inverse: true, bold: true })]
    : [faint(` ${index + 1} `), span(`${title} `)];
}

export function Header(props: {
  current: number;
  identity: Identity;
  width: number;
}): ReactElement {
  const { current, identity, width } = props;
  const { server, options } = useClient();
  const live = LIVE_BADGES[useLiveState().status];
  const tabs = [
    span(' Parapet ', { bold: true }),
    ...SCREENS.flatMap(({ title }, index) => tab(title, index, index === current)),
  ];
  const organisation =
    options.organisation === EVERY_ORGANISATION ? 'All organisations' : identity.organisation.name;
  const who = `${identity.name} · ${organisation}`;
  const fullest = [`${who} · ${new URL(server).host}`, who]
    .map((text) => [faint(text), gap(2), live])
    .find((right) => lineWidth(tabs) + lineWidth(right) < width);
  return <Lines lines={[spread(tabs, fullest ?? [live], width)]} />;
}
