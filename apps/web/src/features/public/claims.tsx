import { BadgeCheck, Check } from 'lucide-react';
import type { ReactElement } from 'react';
import styles from './claims.module.css';
import { useSiteTexts } from './use-site-texts';

// The operator's own claims. Each of these draws nothing while none is set.

export function Highlights(): ReactElement | null {
  const { highlights } = useSiteTexts();
  if (highlights.length === 0) return null;
  return (
    <ul className={styles.highlights}>
      {highlights.map(({ title, text }, index) => (
        <li key={index}>
          <Check />
          <strong>{title}</strong>
          <span>{text}</span>
        </li>
      ))}
    </ul>
  );
}

export function ClaimedStats(): ReactElement | null {
  const { stats } = useSiteTexts();
  if (stats.length === 0) return null;
  return (
    <ul className={styles.stats}>
      {stats.map(({ value, label }, index) => (
        <li key={index}>
          <strong>{value}</strong> {label}
        </li>
      ))}
    </ul>
  );
}

export function ComplianceBadges(): ReactElement | null {
  const { badges } = useSiteTexts();
  if (badges.length === 0) return null;
  return (
    <ul aria-label="Compliance" className={styles.badges}>
      {badges.map((badge, index) => (
        <li key={index}>
          <BadgeCheck />
          {badge}
        </li>
      ))}
    </ul>
  );
}
