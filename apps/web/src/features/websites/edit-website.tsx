import { api, type Website } from '@parapet/core';
import { Settings2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { DialogButton } from '../../ui/dialog-button';
import { Form } from '../../ui/form/form';
import { toast } from '../../ui/toast';
import { WebsiteFields } from './website-fields';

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
          onCancel={close}
          onDone={({ name }) => {
            close();
            toast({ title: `Saved ${name}` });
          }}
        >
          <WebsiteFields site={site} />
        </Form>
      )}
    </DialogButton>
  );
}
