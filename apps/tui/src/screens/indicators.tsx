import { indicatorsView } from '@parapet/api-client';
import type { ReactElement } from 'react';
import { ListBrowser } from '../ui/list-browser';
import type { ScreenProps } from '../ui/space';

export function IndicatorsScreen({ size }: ScreenProps): ReactElement {
  return <ListBrowser view={indicatorsView} size={size} />;
}
