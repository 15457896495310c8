import type { Tone } from '@parapet/api-client';
import { Info, TriangleAlert, type LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import styles from './notice.module.css';

interface NoticeProps {
  tone: Tone;
  icon?: LucideIcon;
  /** Runs from edge to edge of what holds it. */
  banner?: boolean;
  action?: ReactNode;
  children: ReactNode;
}

export function Notice({ tone, icon, banner, action, children }: NoticeProps): ReactElement {
  const calm = tone === 'info' || tone === 'neutral' || tone === 'good';
  const Icon = icon ?? (calm ? Info : TriangleAlert);
  return (
    <div
      role={calm ? 'status' : 'alert'}
      className={styles.notice}
      data-tone={tone}
      data-banner={banner}
    >
      <Icon />
      <div>{children}</div>
      {action}
    </div>
  );
}
