import {
  ago,
  deleteWebsite,
  quantity,
  uptimeCell,
  websiteStatusBadge,
  websitesView,
} from '@parapet/api-client';
import { formatDuration, type Website } from '@parapet/core';
import { Eye, Trash2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { Badge } from '../../ui/badge';
import { Button, IconButton } from '../../ui/button';
import { CellView } from '../../ui/cell-view';
import { Facts } from '../../ui/facts';
import { ListFrame } from '../../ui/list/list-frame';
import { useOwnerCell } from '../../ui/list/organisation-column';
import { useActions } from '../../ui/list/row-actions';
import { useList } from '../../ui/list/use-list';
import { AddWebsiteButton } from './add-website';
import { EditWebsiteButton } from './edit-website';
import { Heartbeat } from './heartbeat';
import { useOpenWebsite } from './website-panel';
import styles from './websites.module.css';

function WebsiteCard({ site }: { site: Website }): ReactElement {
  const open = useOpenWebsite();
  const owner = useOwnerCell()(site);
  const remove = useActions(websitesView)(site).find(({ label }) => label === deleteWebsite.label);
  const figures = {
    'Uptime 24h': uptimeCell(site),
    Response: quantity(site.responseTime, formatDuration),
    Checked: ago(site.lastCheckedAt),
  };
  return (
    <article aria-label={site.name} className={styles.card}>
      <header>
        <h2>{site.name}</h2>
        <Badge {...websiteStatusBadge(site)} />
        <code>{site.url}</code>
      </header>
      <Heartbeat site={site} />
      <Facts across facts={figures} />
      {site.status === 'error' ? (
        <p className={styles.failure}>{site.errorMessage}</p>
      ) : (
        site.description && <p>{site.description}</p>
      )}
      <footer>
        <Button small variant="quiet" icon={Eye} onClick={() => open(site)}>
          View
        </Button>
        <EditWebsiteButton small site={site} />
        <span>{owner.kind !== 'none' && <CellView cell={owner} />}</span>
        {remove && (
          <IconButton small icon={Trash2} label="Delete" onClick={() => void remove.run()} />
        )}
      </footer>
    </article>
  );
}

export function WebsiteCards(): ReactElement {
  return (
    <ListFrame
      bare
      list={useList(websitesView)}
      example="status:error"
      emptyAction={<AddWebsiteButton />}
    >
      {(sites) => (
        <div className={styles.cards}>
          {sites.map((site) => (
            <WebsiteCard key={site.id} site={site} />
          ))}
        </div>
      )}
    </ListFrame>
  );
}
