import { INDICATOR_TYPE_LABELS } from '@parapet/api-client';
import { defang, formatCount, type ExtractedValue } from '@parapet/core';
import type { ReactElement } from 'react';
import { Badge } from '../../../ui/badge';
import { Button } from '../../../ui/button';
import { Card, Row } from '../../../ui/layout';
import { RowItem, Rows } from '../../../ui/rows';
import styles from './paste.module.css';
import { useMore } from './use-more';

interface PreviewProps {
  found: ExtractedValue[];
  kept: ReadonlySet<string>;
  onKeep: (values: Set<string>) => void;
}

/** What a report holds, each value with a tick. */
export function ReportPreview({ found, kept, onKeep }: PreviewProps): ReactElement {
  const [shown, more] = useMore(found);

  function toggle(value: string): void {
    const next = new Set(kept);
    if (!next.delete(value)) next.add(value);
    onKeep(next);
  }

  const choices = (
    <Row>
      <Button small variant="quiet" onClick={() => onKeep(new Set(found.map((one) => one.value)))}>
        Tick all
      </Button>
      <Button small variant="quiet" onClick={() => onKeep(new Set())}>
        Tick none
      </Button>
    </Row>
  );
  return (
    <>
      <Card
        title={`Keep ${formatCount(kept.size)} of ${formatCount(found.length)}`}
        aside={choices}
      >
        <Rows>
          {shown.map(({ type, value, line, doubt, context }) => (
            <RowItem
              key={value}
              title={
                <label className={styles.tick}>
                  <input type="checkbox" checked={kept.has(value)} onChange={() => toggle(value)} />
                  <code>{defang(value)}</code>
                </label>
              }
              detail={`${INDICATOR_TYPE_LABELS[type]}, line ${line}${context && `: ${context}`}`}
              after={doubt && <Badge label={`It ${doubt}`} tone="medium" />}
            />
          ))}
        </Rows>
      </Card>
      {more}
    </>
  );
}
