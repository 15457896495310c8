import { organisationsView } from '@parapet/api-client';
import { api, type Organisation } from '@parapet/core';
import { Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import { DialogButton } from '../../ui/dialog-button';
import { InputField, ListField } from '../../ui/form/fields';
import { Form } from '../../ui/form/form';
import { ViewList } from '../../ui/list/view-list';
import { toast } from '../../ui/toast';

function AddOrganisation({ close }: { close: () => void }): ReactElement {
  return (
    <Form
      endpoint={api.organisations.create}
      submit="Add Organisation"
      pending="Adding..."
      onCancel={close}
      onDone={({ name }) => {
        close();
        toast({ title: `Added ${name}`, description: 'Switch to it in the top bar.' });
      }}
    >
      <InputField name="name" label="Name" />
    </Form>
  );
}

function EditOrganisation({ organisation }: { organisation: Organisation }): ReactElement {
  return (
    <Form
      endpoint={api.organisations.update}
      params={{ id: organisation.id }}
      submit="Save"
      pending="Saving..."
      onDone={({ name }) => toast({ title: `Saved ${name}` })}
    >
      <InputField name="name" label="Name" defaultValue={organisation.name} />
      {!organisation.operator && (
        <ListField
          name="privateRanges"
          label="Private networks"
          hint="Its website checks reach private addresses only in these, such as 10.20.0.0/16. One to a line."
          values={organisation.privateRanges}
        />
      )}
    </Form>
  );
}

export function Organisations(): ReactElement {
  return (
    <ViewList
      view={organisationsView}
      noun="Organisation"
      details={(organisation) => <EditOrganisation organisation={organisation} />}
      example="operator:false"
      toolbar={
        <DialogButton
          label="Add Organisation"
          description="A client with its own websites, events, alerts and users."
          icon={Plus}
          needs={api.organisations.create}
        >
          {(close) => <AddOrganisation close={close} />}
        </DialogButton>
      }
    />
  );
}
