import { api, type Website } from '@parapet/core';
import { Settings2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { DialogButton } from '../../ui/dialog-button';
import { Form } from '../../ui/form/form';
import { toast } from '../../ui/toast';
import { repeatedHeader, websiteBody } from './form/website-body';
import { WebsiteFields } from './form/website-fields';
import { showPushAddress } from './push-address';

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
      {(close) => (
        <Form
          endpoint={api.websites.update}
          params={{ id: site.id }}
          submit="Save"
          pending="Saving..."
          long
          check={repeatedHeader}
          prepare={websiteBody}
          onCancel={close}
          onDone={({ name, pushUrl }) => {
            close();
            showPushAddress({ name, pushUrl });
            toast({ title: `Saved ${name}` });
          }}
        >
          <WebsiteFields site={site} />
        </Form>
      )}
    </DialogButton>
  );
}
