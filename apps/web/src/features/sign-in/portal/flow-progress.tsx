import { POLIPUS_STATES, polipusProgress, type PolipusState } from '@parapet/core';
import { Circle, CircleCheck, CircleDot } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Card, Muted } from '../../../ui/layout';
import { Progress } from '../../../ui/progress';
import { useNow } from '../use-now';
import styles from './portal.module.css';

const STEP_MS = 200;

/** Counts from when it is first drawn, so give it the state as its key. */
export function FlowProgress({ state }: { state: PolipusState }): ReactElement {
  const [since] = useState(Date.now);
  const percent = polipusProgress(state, Math.max(0, useNow(STEP_MS) - since));
  const current = POLIPUS_STATES[state];
  return (
    <Card padded title="Authentication Progress" aside={<Muted>{percent}%</Muted>}>
      <Progress label="Authentication Progress" percent={percent} />
      <ol className={styles.steps}>
        {Object.values(POLIPUS_STATES).map((step) => {
          const done = step.progress < current.progress || state === 'success';
          const Icon = done ? CircleCheck : step === current ? CircleDot : Circle;
          return (
            <li key={step.label} aria-current={step === current && 'step'} data-done={done}>
              <Icon />
              {step.label}
            </li>
          );
        })}
      </ol>
    </Card>
  );
}
