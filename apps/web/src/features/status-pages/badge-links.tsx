import { useCall } from '@parapet/api-client/react';
import { api, type BadgeKind, type SiteBadges } from '@parapet/core';
import { useState, type ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { Copyable } from '../../ui/copy';
import { Card, Muted, Stack } from '../../ui/layout';
import { Loaded } from '../../ui/states';
import styles from './status-pages.module.css';

function PageBadges({ page }: { page: SiteBadges }): ReactElement {
  const [kind, setKind] = useState<BadgeKind>('state');
  const image = page.badges.find((badge) => badge.kind === kind)?.url;
  return (
    <Stack>
      <Muted>From {page.title}. Choose one to embed:</Muted>
      <div className={styles.badges}>
        {page.badges.map((badge) => (
          <button
            key={badge.kind}
            type="button"
            aria-pressed={badge.kind === kind}
            onClick={() => setKind(badge.kind)}
          >
            {/* By its path: the console may be open under another name than the public one. */}
            <img src={new URL(badge.url).pathname} alt={badge.kind} />
          </button>
        ))}
      </div>
      <Copyable label="Markdown" text={`[![${kind}](${image})](${page.url})`} />
      <Copyable
        label="HTML"
        text={`<a href="${page.url}"><img src="${image}" alt="${kind}"></a>`}
      />
    </Stack>
  );
}

export function BadgeLinks({ site }: { site: { id: string } }): ReactElement {
  const query = useCall(api.statusPages.badges, { params: { id: site.id } });
  return (
    <Card padded title="Badges">
      <Loaded query={query}>
        {(pages) =>
          pages.length > 0 ? (
            pages.map((page) => <PageBadges key={page.url} page={page} />)
          ) : (
            <p>
              A website has badges once it is on a published{' '}
              <Link to="/website-monitoring?tab=status-pages">status page</Link>.
            </p>
          )
        }
      </Loaded>
    </Card>
  );
}
