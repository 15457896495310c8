import type { ReactElement } from 'react';
import { SiteFrame } from '../features/public/site-frame';
import { Portal } from '../features/sign-in/portal/portal';

export default function PolipusLoginPage(): ReactElement {
  return (
    <SiteFrame title="Polipus Login">
      <Portal />
    </SiteFrame>
  );
}
