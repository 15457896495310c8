import { api, type Website } from '@parapet/core';
import { Plus, Settings2 } from 'lucide-react';
import type { ReactElement } from 'react';
import type { ButtonProps } from '../../ui/button';
import { DialogButton } from '../../ui/dialog-button';
import { onDemand } from '../../ui/on-demand';

// The dashboard offers the button too, and should not carry the form.
const WebsiteForm = onDemand(() => import('./form/website-form'));

export function AddWebsiteButton({ variant }: Pick<ButtonProps, 'variant'>): ReactElement {
  return (
    <DialogButton
      label="Add Website"
      description="It is checked at once, then on schedule."
      icon={Plus}
      variant={variant}
      preload={WebsiteForm.preload}
      needs={api.websites.create}
    >
      {(close) => <WebsiteForm close={close} />}
    </DialogButton>
  );
}

export function EditWebsiteButton({
  site,
  small,
}: {
  site: Website;
  small?: boolean;
}): ReactElement {
  return (
    <DialogButton
      label="Settings"
      description={site.name}
      icon={Settings2}
      small={small}
      variant={small ? 'quiet' : 'plain'}
      preload={WebsiteForm.preload}
      needs={api.websites.update}
      item={site}
    >
      {(close) => <WebsiteForm site={site} close={close} />}
    </DialogButton>
  );
}
