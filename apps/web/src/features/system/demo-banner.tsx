import { useCall } from '@parapet/api-client/react';
import { api } from '@parapet/core';
import { FlaskConical } from 'lucide-react';
import type { ReactElement } from 'react';
import styles from './demo-banner.module.css';

export function DemoBanner(): ReactElement | null {
  if (!useCall(api.system.info).data?.demo) return null;
  return (
    <aside aria-label="Demo mode" className={styles.banner}>
      <FlaskConical />
      <p>
        <strong>Demo mode.</strong> Generated data, open to anyone.
      </p>
    </aside>
  );
}
