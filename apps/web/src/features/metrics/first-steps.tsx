import { useCall } from '@parapet/api-client/react';
import { api, type MetricName } from '@parapet/core';
import { Check } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { Button } from '../../ui/button';
import { Card, Muted, Row } from '../../ui/layout';
import { useMay, useViewer } from '../../ui/viewer';
import { ImportButton } from '../imports/import-button';
import { AddWebsiteButton } from '../websites/add-website';
import styles from './first-steps.module.css';

/** A step is done once its figure is above zero. */
const STEPS: { figure: MetricName; title: string; hint: string; action: ReactNode }[] = [
  {
    figure: 'websites',
    title: 'Add a website',
    hint: 'It is checked at once, then on schedule. An outage opens one alert.',
    action: <AddWebsiteButton />,
  },
  {
    figure: 'events',
    title: 'Connect logs',
    hint: 'Drop an nginx, Apache or JSON Lines log anywhere in this window.',
    action: <ImportButton label="Import a log" />,
  },
  {
    figure: 'indicators',
    title: 'Add indicators',
    hint: 'Bad addresses, domains or hashes are matched against every log, old and new.',
    action: <ImportButton label="Import a list" />,
  },
];

export function FirstSteps(): ReactElement | null {
  const { data: metrics } = useCall(api.metrics.get);
  const storageKey = `parapet.first-steps.${useViewer().identity.organisation.id}`;
  const [hidden, setHidden] = useState(() => localStorage.getItem(storageKey) === 'hidden');
  const allowed = useMay()(api.websites.create);
  const done = STEPS.filter(({ figure }) => metrics?.[figure]);
  if (!metrics || !allowed || hidden || done.length === STEPS.length) return null;

  function hide(): void {
    localStorage.setItem(storageKey, 'hidden');
    setHidden(true);
  }

  return (
    <Card
      title="First Steps"
      aside={
        <Row>
          <Muted>
            {done.length} of {STEPS.length} done
          </Muted>
          <Button small variant="quiet" onClick={hide}>
            Hide
          </Button>
        </Row>
      }
    >
      <ol className={styles.steps}>
        {STEPS.map((step, at) => (
          <li key={step.figure} data-done={done.includes(step)}>
            <span className={styles.number}>
              {done.includes(step) ? <Check role="img" aria-label="Done" /> : at + 1}
            </span>
            <strong>{step.title}</strong>
            <p>{step.hint}</p>
            <div>{step.action}</div>
          </li>
        ))}
      </ol>
    </Card>
  );
}
