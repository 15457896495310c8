import { api } from '@parapet/core';
import { Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import { DialogButton } from '../../ui/dialog-button';
import { onDemand } from '../../ui/on-demand';

const NewChannelForm = onDemand(() => import('./new-channel-form'));

export function AddChannelButton(): ReactElement {
  return (
    <DialogButton
      label="Add Channel"
      description="Its address and keys are stored encrypted, and not shown again."
      icon={Plus}
      needs={api.channels.create}
      preload={NewChannelForm.preload}
    >
      {(close) => <NewChannelForm close={close} />}
    </DialogButton>
  );
}
