import { COUNTRY_CREDIT } from '@parapet/api-client';
import type { ReactElement } from 'react';
import { Muted } from './layout';

export function CountryCredit(): ReactElement {
  return (
    <small>
      <Muted>{COUNTRY_CREDIT}</Muted>
    </small>
  );
}
