import { environmentFacts, environmentsView, sandboxesView } from '@parapet/api-client';
import { api, type Sandbox } from '@parapet/core';
import { Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import { DialogButton } from '../../ui/dialog-button';
import { Facts } from '../../ui/facts';
import { InputField } from '../../ui/form/fields';
import { Form } from '../../ui/form/form';
import { Section, Sections } from '../../ui/layout';
import { ViewList } from '../../ui/list/view-list';
import { toast } from '../../ui/toast';
import { useMay } from '../../ui/viewer';

function announce({ name, lastError }: Sandbox): void {
  if (lastError)
    toast({
      title: `${name} was added, but does not answer`,
      description: lastError,
      destructive: true,
    });
  else toast({ title: `Added ${name}` });
}

function AddSandbox(): ReactElement {
  return (
    <DialogButton
      small
      icon={Plus}
      label="Add CAPE Server"
      description="It is sent a sample only when an analyst asks."
      needs={api.sandboxes.create}
    >
      {(close) => (
        <Form
          endpoint={api.sandboxes.create}
          submit="Add"
          pending="Asking for its machines..."
          onCancel={close}
          onDone={(sandbox) => {
            announce(sandbox);
            close();
          }}
        >
          <InputField name="name" label="Name" />
          <InputField name="url" label="Address" hint="Such as https://cape.example.com" />
          <InputField
            name="token"
            label="API token"
            type="password"
            required={false}
            hint="If it needs one. It is stored encrypted."
          />
        </Form>
      )}
    </DialogButton>
  );
}

export function Environments(): ReactElement {
  const may = useMay();
  return (
    <Sections>
      <ViewList
        view={environmentsView}
        example="status:running"
        noun="Environment"
        details={(environment) => <Facts facts={environmentFacts(environment)} />}
      />
      {may(api.sandboxes.list) && (
        <Section title={sandboxesView.title} aside={<AddSandbox />}>
          <ViewList view={sandboxesView} prefix="server-" noun="CAPE server" />
        </Section>
      )}
    </Sections>
  );
}
