import { messageOf } from '@parapet/core';
import type { ReactElement } from 'react';
import { faint, gap, lineWidth, span, wrap, type Line, type Span, type Style } from '../text/line';
import { keyName, KEYS } from './keys/key-table';
import { Lines } from './lines';
import type { Size } from './space';

export interface MessageText {
  title: string;
  tone?: Style['tone'];
  hint?: string;
  command?: string;
}

export const LOADING: MessageText = { title: 'Loading…' };

export function failureMessage(error: unknown): MessageText {
  return {
    title: `Could not load. Press ${keyName(KEYS.refresh.keys[0])} to try again.`,
    tone: 'critical',
    hint: messageOf(error),
  };
}

/** Stands in the middle of a space that has no data to show, and says why. */
export function Message(props: MessageText & { size: Size }): ReactElement {
  const { title, tone, hint, command, size } = props;
  const centred = (part: Span): Line[] =>
    wrap(part, size.width).map((each) => [gap((size.width - lineWidth([each])) >> 1), each]);
  const lines = [
    ...centred(span(title, { bold: true, tone })),
    ...(hint ? centred(faint(hint)) : []),
    ...(command ? centred(span(`$ ${command}`, { tone: 'accent' })) : []),
  ];
  const above = Array.from({ length: (size.height - lines.length) >> 1 }, (): Line => []);
  return <Lines lines={[...above, ...lines].slice(0, size.height)} />;
}
