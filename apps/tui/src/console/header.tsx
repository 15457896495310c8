import type { LiveStatus } from '@parapet/api-client';
import { useClient, useLiveState } from '@parapet/api-client/react';
import { EVERY_ORGANISATION, type Identity } from '@parapet/core';
import type { ReactElement } from 'react';
import {
  faint,
  gap,
  lineWidth,
  span,
  spread,
  type Line,
  type Span,
  type Style,
} from '../text/line';
import { SCREEN_KEYS } from '../ui/keys/key-table';
import { Lines } from '../ui/lines';

const CURRENT_TAB: Style = { tone: 'accent', inverse: true, bold: true };

const LIVE_BADGES: Record<LiveStatus, Span> = {
  connecting: faint('○ wait '),
  connected: span('● live ', { tone: 'good' }),
  lost: span('○ lost ', { tone: 'medium' }),
};

/** The roomiest row of tabs that fits: the last lose their titles first, but never the current one. */
function tabRow(titles: readonly string[], current: number, width: number): Line {
  const tab = (title: string, index: number, pad: string): Line =>
    index === current
      ? [span(`${pad}${SCREEN_KEYS[index]} ${title}${pad}`, CURRENT_TAB)]
      : [faint(`${pad}${SCREEN_KEYS[index]}`), span(`${title && ' '}${title}${pad}`)];
  const roomy = [
    span(' Parapet ', { bold: true }),
    ...titles.flatMap((title, index) => tab(title, index, ' ')),
  ];
  const tighter = titles.map((_, dropped) =>
    titles.flatMap((title, index) => {
      const isTitled = index === current || index < titles.length - dropped;
      return [gap(1), ...tab(isTitled ? title : '', index, '')];
    }),
  );
  return [roomy, ...tighter].find((row) => lineWidth(row) < width) ?? tighter.at(-1) ?? [];
}

export function Header(props: {
  titles: readonly string[];
  current: number;
  identity: Identity;
  width: number;
}): ReactElement {
  const { titles, current, identity, width } = props;
  const { server, options } = useClient();
  const live = LIVE_BADGES[useLiveState().status];
  const tabs = tabRow(titles, current, width - lineWidth([live]));
  const organisation =
    options.organisation === EVERY_ORGANISATION ? 'All organisations' : identity.organisation.name;
  const who = `${identity.name} · ${organisation}`;
  const fullest = [`${who} · ${new URL(server).host}`, who]
    .map((text) => [faint(text), gap(2), live])
    .find((right) => lineWidth(tabs) + lineWidth(right) < width);
  return <Lines lines={[spread(tabs, fullest ?? [live], width)]} />;
}
