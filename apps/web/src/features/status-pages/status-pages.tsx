import { columnFacts, statusPagesView } from '@parapet/api-client';
import { api, type StatusPage } from '@parapet/core';
import { ExternalLink, Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import { LinkButton } from '../../ui/button';
import { DialogButton } from '../../ui/dialog-button';
import { Facts } from '../../ui/facts';
import { ViewList } from '../../ui/list/view-list';
import { useMay } from '../../ui/viewer';
import { StatusPageForm } from './status-page-form';

function Details({ page }: { page: StatusPage }): ReactElement {
  if (useMay()(api.statusPages.update, page)) return <StatusPageForm key={page.id} page={page} />;
  return <Facts facts={columnFacts(statusPagesView, page)} />;
}

export function StatusPages(): ReactElement {
  return (
    <ViewList
      view={statusPagesView}
      noun="Status page"
      prefix="pages-"
      example="published:true"
      details={(page) => <Details page={page} />}
      extraActions={({ published, name }) =>
        published && (
          <LinkButton icon={ExternalLink} to={`/status/${name}`} target="_blank">
            Open
          </LinkButton>
        )
      }
      toolbar={
        <DialogButton
          label="Add Status Page"
          description="It shows nothing until you publish it."
          icon={Plus}
          needs={api.statusPages.create}
        >
          {(close) => <StatusPageForm close={close} />}
        </DialogButton>
      }
    />
  );
}
