import { LEGAL_TITLES, type LegalPageId } from '@parapet/core';
import { Building2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { Notice } from '../../ui/notice';
import { Loaded } from '../../ui/states';
import { Markdown } from './markdown';
import styles from './reading.module.css';
import { SiteFrame } from './site-frame';
import { EmailLink, Intro, Tile } from './site-parts';
import { useLegalPage, useSiteTexts } from './use-site-texts';

// In UTC, so that every reader sees the same date on the same text.
const DATE = new Intl.DateTimeFormat('en-US', { dateStyle: 'long', timeZone: 'UTC' });

function Operator(): ReactElement | null {
  const { operatorName, postalAddress, generalEmail } = useSiteTexts();
  if (!operatorName && !postalAddress && !generalEmail) return null;
  return (
    <Tile title={operatorName || 'The operator of this service'} icon={Building2}>
      {postalAddress && <address>{postalAddress}</address>}
      {generalEmail && <EmailLink email={generalEmail} />}
    </Tile>
  );
}

export function LegalDocument({ id }: { id: LegalPageId }): ReactElement {
  const page = useLegalPage(id);
  return (
    <SiteFrame title={LEGAL_TITLES[id]}>
      <article className={styles.column}>
        <Intro title={LEGAL_TITLES[id]}>
          {page.data && `Last Updated: ${DATE.format(new Date(page.data.updatedAt))}`}
        </Intro>
        <Loaded query={page}>
          {({ text, template }) => (
            <>
              {template && (
                <Notice tone="info">
                  <strong>This is a template, written by a language model.</strong> The operator of
                  this service has not edited it, and it is not legal advice.
                </Notice>
              )}
              <Markdown text={text} />
              <Operator />
            </>
          )}
        </Loaded>
      </article>
    </SiteFrame>
  );
}
