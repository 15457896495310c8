import { riskBadge, screeningSentence, type Screening } from '@parapet/api-client';
import type { AddressFinding } from '@parapet/core';
import { Check, CircleDashed, type LucideIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { Muted, Section, Stack } from '../../ui/layout';
import { Notice } from '../../ui/notice';
import styles from './wallets.module.css';

export function Finding({ finding }: { finding: AddressFinding }): ReactElement {
  const { riskLevel, message, listedAt } = finding;
  return (
    <Notice tone={riskLevel === 'low' ? 'info' : riskBadge(riskLevel).tone}>
      <strong>{message}</strong> <Muted>(as of {listedAt.slice(0, 10)})</Muted>
    </Notice>
  );
}

export function Findings({ screening }: { screening: Screening }): ReactElement {
  const { findings, riskLevel } = screening;
  if (findings.length === 0) {
    const isUnknown = riskLevel === 'unknown';
    return (
      <Notice tone={isUnknown ? 'medium' : 'info'}>
        <strong>{screeningSentence(screening)}.</strong>{' '}
        {isUnknown ? (
          <>
            Turn on OFAC and Ransomwhere in <Link to="/sources">Sources</Link>, or drop their files
            on this page.
          </>
        ) : (
          'That does not make it safe: a new address is on no list.'
        )}
      </Notice>
    );
  }
  return (
    <div className={styles.findings}>
      {findings.map((finding) => (
        <Finding key={`${finding.list} ${finding.message}`} finding={finding} />
      ))}
    </div>
  );
}

function Checks(props: { title: string; icon: LucideIcon; lines: string[] }): ReactElement | null {
  const { title, icon: Icon, lines } = props;
  if (lines.length === 0) return null;
  return (
    <Section title={title}>
      <ul className={styles.checks}>
        {lines.map((line) => (
          <li key={line}>
            <Icon />
            {line}
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function Coverage({ screening }: { screening: Screening }): ReactElement {
  return (
    <Stack>
      <Checks title="Checked" icon={Check} lines={screening.checked} />
      <Checks title="Not checked" icon={CircleDashed} lines={screening.unchecked} />
    </Stack>
  );
}
