import { api } from '@parapet/core';
import { Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import type { ButtonProps } from '../../ui/button';
import { DialogButton } from '../../ui/dialog-button';
import { Form } from '../../ui/form/form';
import { toast } from '../../ui/toast';
import { WebsiteFields } from './website-fields';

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
          onCancel={close}
          onDone={({ name }) => {
            close();
            toast({ title: `Monitoring ${name}` });
          }}
        >
          <WebsiteFields />
        </Form>
      )}
    </DialogButton>
  );
}
