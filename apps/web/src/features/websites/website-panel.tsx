import { useCall } from '@parapet/api-client/react';
import { api } from '@parapet/core';
import { useEffect, type ReactElement } from 'react';
import { SidePanel } from '../../ui/modal';
import { onDemand } from '../../ui/on-demand';
import { Loaded } from '../../ui/states';
import { useUrlState } from '../../ui/url-state';
import { PushAddressDialog } from './push-address';
import { targetText } from './target-text';

const WebsiteDetails = onDemand(() => import('./details/website-details'));

/** Opens a website in the page's `SelectedWebsite`. */
export function useOpenWebsite(): (site: { id: string }) => void {
  const url = useUrlState();
  return ({ id }) => url.set({ website: id });
}

function WebsitePanel({ id, onClose }: { id: string; onClose: () => void }): ReactElement {
  const website = useCall(api.websites.get, { params: { id } });
  const { data } = website;
  useEffect(() => void WebsiteDetails.preload(), []);
  return (
    <SidePanel
      wide
      title={data?.name ?? 'Website'}
      description={data && targetText(data)}
      onClose={onClose}
    >
      <Loaded query={website}>{(site) => <WebsiteDetails site={site} onClose={onClose} />}</Loaded>
    </SidePanel>
  );
}

/** The side panel of whichever website the URL names, and a push monitor's new address. */
export function SelectedWebsite(): ReactElement {
  const url = useUrlState();
  const id = url.get('website');
  return (
    <>
      {id && <WebsitePanel id={id} onClose={() => url.set({ website: null, window: null })} />}
      <PushAddressDialog />
    </>
  );
}
