import { RISK_SIGNALS, type Risk } from '@parapet/core';
import type { ReactElement } from 'react';
import { Muted } from '../../ui/layout';
import { Progress } from '../../ui/progress';
import styles from './session.module.css';

/** A sign-in's score, and the signals that add up to it. */
export function RiskScore({ riskScore, riskSignals }: Risk): ReactElement {
  return (
    <div className={styles.risk}>
      <p>
        <span>Risk Score</span> <strong>{riskScore}/100</strong>
      </p>
      <Progress label="Risk Score" percent={riskScore} />
      {riskSignals.length === 0 && <Muted>No risk signal was raised by this sign-in.</Muted>}
      {riskSignals.map((name) => (
        <p key={name}>
          <span>{RISK_SIGNALS[name].label}</span> <Muted>+{RISK_SIGNALS[name].points}</Muted>
        </p>
      ))}
    </div>
  );
}
