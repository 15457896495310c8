import type { ReactElement } from 'react';
import { ClaimedStats, ComplianceBadges, Highlights } from '../public/claims';
import { SiteFrame } from '../public/site-frame';
import { LoginCard } from './login-card';
import styles from './welcome.module.css';

export default function Welcome(): ReactElement {
  return (
    <SiteFrame title="Sign in" online="Online">
      <div className={styles.welcome}>
        <div className={styles.pitch}>
          <h1>Your security operations, in one console</h1>
          <p>Websites, logs and threat intelligence in. Alerts with their evidence out.</p>
        </div>
        <div className={styles.door}>
          <LoginCard />
          <ComplianceBadges />
        </div>
        <div className={styles.claims}>
          <Highlights />
          <ClaimedStats />
        </div>
      </div>
    </SiteFrame>
  );
}
