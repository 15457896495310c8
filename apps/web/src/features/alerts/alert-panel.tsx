import { useCall } from '@parapet/api-client/react';
import { api } from '@parapet/core';
import { useEffect, type ReactElement } from 'react';
import { SidePanel } from '../../ui/modal';
import { onDemand } from '../../ui/on-demand';
import { Loaded } from '../../ui/states';
import { useUrlState } from '../../ui/url-state';

const AlertDetails = onDemand(() => import('./alert-details'));

/** The URL parameter that holds the id of the open alert. */
export const ALERT_PARAMETER = 'alert';

function AlertPanel({ id, onClose }: { id: string; onClose: () => void }): ReactElement {
  const alert = useCall(api.alerts.get, { params: { id } });
  useEffect(() => void AlertDetails.preload(), []);
  return (
    <SidePanel title={alert.data?.title ?? 'Alert'} onClose={onClose}>
      <Loaded query={alert}>{(detail) => <AlertDetails alert={detail} />}</Loaded>
    </SidePanel>
  );
}

/** The side panel of whichever alert the URL names. */
export function SelectedAlert(): ReactElement | null {
  const url = useUrlState();
  const id = url.get(ALERT_PARAMETER);
  return id ? <AlertPanel id={id} onClose={() => url.set({ [ALERT_PARAMETER]: null })} /> : null;
}
