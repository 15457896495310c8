import { api } from '@parapet/core';
import { Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import type { ButtonProps } from '../../ui/button';
import { DialogButton } from '../../ui/dialog-button';
import { Form } from '../../ui/form/form';
import { toast } from '../../ui/toast';
import { repeatedHeader, websiteBody } from './form/website-body';
import { WebsiteFields } from './form/website-fields';
import { showPushAddress } from './push-address';

export function AddWebsiteButton({ variant }: Pick<ButtonProps, 'variant'>): ReactElement {
  return (
    <DialogButton
      label="Add Website"
      description="It is checked at once, then on schedule."
      icon={Plus}
      variant={variant}
      needs={api.websites.create}
    >
      {(close) => (
        <Form
          endpoint={api.websites.create}
          submit="Add Website"
          pending="Adding..."
          long
          check={repeatedHeader}
          prepare={websiteBody}
          onCancel={close}
          onDone={({ name, pushUrl }) => {
            close();
            showPushAddress({ name, pushUrl });
            toast({ title: `Monitoring ${name}` });
          }}
        >
          <WebsiteFields />
        </Form>
      )}
    </DialogButton>
  );
}
