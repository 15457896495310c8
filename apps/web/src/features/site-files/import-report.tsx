import { formatChange, summariseSiteFile, type Tone } from '@parapet/api-client';
import {
  formatCount,
  SITE_FILE_TITLES,
  type SiteFileItem,
  type SiteFileReport,
} from '@parapet/core';
import type { ReactElement } from 'react';
import { Badge } from '../../ui/badge';
import { Muted } from '../../ui/layout';
import { Notice } from '../../ui/notice';
import styles from './site-files.module.css';

const MAX_SHOWN = 500;

const ACTIONS: Record<SiteFileItem['action'], [string, Tone]> = {
  added: ['New', 'good'],
  updated: ['Changed', 'info'],
  removed: ['Deleted', 'critical'],
  unchanged: ['Unchanged', 'neutral'],
  skipped: ['Skipped', 'medium'],
};

/** What needs a look comes first. */
const urgency = ({ action, notes, pushUrl }: SiteFileItem): number =>
  pushUrl ? 4 : action === 'skipped' ? 3 : notes.length > 0 ? 2 : Number(action !== 'unchanged');

function Item({ kind, name, action, notes, changes, pushUrl }: SiteFileItem): ReactElement {
  const [label, tone] = ACTIONS[action];
  const remarks = [...notes, ...changes.map(formatChange)];
  if (pushUrl) remarks.push(`Its job calls ${pushUrl} (shown only this once)`);
  return (
    <li>
      <Badge label={label} tone={tone} />
      <div>
        <strong>{name}</strong> {kind !== 'website' && `(${kind})`}
        {remarks.map((remark, at) => (
          <Muted key={at}>{remark}</Muted>
        ))}
      </div>
    </li>
  );
}

export function ImportReport({ report }: { report: SiteFileReport }): ReactElement {
  const items = report.items.toSorted((a, b) => urgency(b) - urgency(a));
  return (
    <>
      <Notice tone={report.dryRun ? 'info' : 'good'}>
        {SITE_FILE_TITLES[report.format]}: {summariseSiteFile(report)}.
      </Notice>
      {report.fileWarnings.map((warning) => (
        <Muted key={warning}>{warning}.</Muted>
      ))}
      <ul className={styles.items} aria-label="What the file holds" tabIndex={0}>
        {items.slice(0, MAX_SHOWN).map((item, at) => (
          <Item key={at} {...item} />
        ))}
      </ul>
      {items.length > MAX_SHOWN && (
        <Muted>
          And {formatCount(items.length - MAX_SHOWN)} more, which parapet site import lists.
        </Muted>
      )}
    </>
  );
}
