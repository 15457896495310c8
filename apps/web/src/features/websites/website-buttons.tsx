import { api, type Website } from '@parapet/core';
import { Plus, Settings2 } from 'lucide-react';
import { lazy, Suspense, type ReactElement } from 'react';
import type { ButtonProps } from '../../ui/button';
import { DialogButton } from '../../ui/dialog-button';
import { Loading } from '../../ui/states';

// The dashboard offers the button too, and should not carry the form.
const WebsiteForm = lazy(() => import('./form/website-form'));

function formFor(site?: Website): (close: () => void) => ReactElement {
  return (close) => (
    <Suspense fallback={<Loading />}>
      <WebsiteForm site={site} close={close} />
    </Suspense>
  );
}

export function AddWebsiteButton({ variant }: Pick<ButtonProps, 'variant'>): ReactElement {
  return (
    <DialogButton
      label="Add Website"
      description="It is checked at once, then on schedule."
      icon={Plus}
      variant={variant}
      needs={api.websites.create}
    >
      {formFor()}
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
      needs={api.websites.update}
      item={site}
    >
      {formFor(site)}
    </DialogButton>
  );
}
