import type { ReactElement } from 'react';
import { faint, gap, lineWidth, span, spread, type Line } from '../text/line';
import { useKeysInUse } from '../ui/keys/key-provider';
import { keyName, type Key } from '../ui/keys/key-table';
import { Lines } from '../ui/lines';

function hint({ keys, label, hint: short = label }: Key): Line {
  return [gap(1), span(keyName(keys[0]), { tone: 'accent', bold: true }), faint(` ${short} `)];
}

/** What just happened, or else as many of the keys that work now as there is room for. */
export function Footer({ notice, width }: { notice: Line | null; width: number }): ReactElement {
  const keys = useKeysInUse().active.filter(({ inFooter }) => inFooter);
  const always = keys.filter(({ group }) => group === 'Console').flatMap(hint);
  const hints = keys.filter(({ group }) => group !== 'Console').map(hint);
  while (hints.length > 0 && lineWidth([...hints.flat(), ...always]) >= width) hints.pop();
  return <Lines lines={[notice ? [gap(1), ...notice] : spread(hints.flat(), always, width)]} />;
}
