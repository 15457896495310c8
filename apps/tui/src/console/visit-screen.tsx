import type { ReactElement } from 'react';
import { useKeys } from '../ui/keys/key-provider';
import type { ScreenProps } from '../ui/space';
import { useWebKey } from '../ui/use-web-key';
import { useVisit, VisitContext, type Visit } from '../ui/visit';
import { Aside } from './gate';

function Screen({ size }: ScreenProps): ReactElement {
  const { view } = useVisit();
  // A list binds its own, which knows its filter.
  useKeys([useWebKey()], { fallback: true });
  return <view.Screen size={size} />;
}

/** While hidden it keeps its filter, marks and place, but takes no keys and loads nothing. */
export function VisitScreen(props: ScreenProps & { visit: Visit; isShown: boolean }): ReactElement {
  const { visit, isShown, size } = props;
  return (
    <Aside when={!isShown}>
      <VisitContext value={visit}>
        <Screen size={size} />
      </VisitContext>
    </Aside>
  );
}
