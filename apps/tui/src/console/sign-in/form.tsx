import type { ReactElement, ReactNode } from 'react';
import { wrap, type Span } from '../../text/line';
import { Lines } from '../../ui/lines';
import { inside, Panel } from '../../ui/panel';
import type { Size } from '../../ui/space';

/** A few sentences, and under them the field to fill in, if there is one. */
export function Form(props: { says: Span[]; size: Size; children?: ReactNode }): ReactElement {
  const { says, size, children } = props;
  const lines = says.flatMap((part) => [
    ...wrap(part, inside(size).width).map((each) => [each]),
    [],
  ]);
  return (
    <Panel title="Sign in to Parapet" size={size}>
      <Lines lines={[[], ...lines]} />
      {children}
    </Panel>
  );
}
