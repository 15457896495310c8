import { useCall } from '@parapet/api-client/react';
import { api, LEGAL_TITLES, type LegalPageId } from '@parapet/core';
import { ExternalLink } from 'lucide-react';
import { Activity, lazy, Suspense, type ReactElement } from 'react';
import { LinkButton } from '../../ui/button';
import { Muted, Row, Stack } from '../../ui/layout';
import { Segments } from '../../ui/segments';
import { Loaded, Loading } from '../../ui/states';
import { useUrlChoice } from '../../ui/url-state';
import { ClaimsForm } from './claims-form';
import { Draft } from './draft';

// Its preview brings the Markdown renderer, which the rest of Settings does not need.
const LegalForm = lazy(() => import('./legal-form'));

const TEXTS = [
  { id: 'claims', label: 'Details' },
  { id: 'privacy-policy', label: LEGAL_TITLES['privacy-policy'] },
  { id: 'terms-of-service', label: LEGAL_TITLES['terms-of-service'] },
] as const;

function ClaimsEditor(): ReactElement {
  const query = useCall(api.siteTexts.get);
  return (
    <Loaded query={query}>
      {(latest) => (
        <Draft query={query} latest={latest}>
          {(editing) => <ClaimsForm {...editing} />}
        </Draft>
      )}
    </Loaded>
  );
}

function LegalEditor({ id }: { id: LegalPageId }): ReactElement {
  const query = useCall(api.legalPages.get, { params: { id } });
  return (
    <Suspense fallback={<Loading />}>
      <Loaded query={query}>
        {(latest) => (
          <Draft query={query} latest={latest}>
            {(editing) => <LegalForm id={id} {...editing} />}
          </Draft>
        )}
      </Loaded>
    </Suspense>
  );
}

export function PublicPagesEditor(): ReactElement {
  const [{ id }, choose] = useUrlChoice('text', TEXTS);
  return (
    <Stack>
      <Row>
        <Segments label="Text" choices={TEXTS} value={id} onChange={choose} />
        <LinkButton
          variant="quiet"
          icon={ExternalLink}
          to={id === 'claims' ? '/support' : `/${id}`}
          target="_blank"
        >
          View as published
        </LinkButton>
        {id === 'claims' && (
          <Muted>Anyone can read these. What you leave empty is not shown.</Muted>
        )}
      </Row>
      {/* Hidden, not dropped, so that a draft survives a look at another text. */}
      {TEXTS.map((text) => (
        <Activity key={text.id} mode={text.id === id ? 'visible' : 'hidden'}>
          {text.id === 'claims' ? <ClaimsEditor /> : <LegalEditor id={text.id} />}
        </Activity>
      ))}
    </Stack>
  );
}
