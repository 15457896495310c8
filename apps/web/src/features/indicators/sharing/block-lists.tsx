import {
  blockListsView,
  code,
  columnFacts,
  INDICATOR_TYPE_LABELS,
  observable,
  quantity,
  renewBlockListQuestion,
  text,
} from '@parapet/api-client';
import { useWrite } from '@parapet/api-client/react';
import { api, type AddressedBlockList, type BlockList } from '@parapet/core';
import { Plus } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Button } from '../../../ui/button';
import { DialogButton } from '../../../ui/dialog-button';
import { Facts } from '../../../ui/facts';
import { InputField, SelectField, SwitchField } from '../../../ui/form/fields';
import { Form } from '../../../ui/form/form';
import { TogglesField } from '../../../ui/form/toggles-field';
import { Section } from '../../../ui/layout';
import { ViewList } from '../../../ui/list/view-list';
import { ShownOnce } from '../../../ui/shown-once';
import { toastFailure } from '../../../ui/toast';
import { AUDIENCE_FIELD } from './tlp-options';

type Closes = { close: () => void };

const { create, renew } = api.blockLists;
const TYPES = Object.entries(INDICATOR_TYPE_LABELS).map(([value, label]) => ({ value, label }));
const CONFIDENCES = { '0': 'Any', '0.3': '30%', '0.5': '50%', '0.8': '80%' };

function Address({ list, close }: Closes & { list: AddressedBlockList }): ReactElement {
  return (
    <ShownOnce secret={list.url} label="address" onDone={close}>
      Have the firewall poll this address. Whoever has it can read the list.
    </ShownOnce>
  );
}

function NewBlockList({ close }: Closes): ReactElement {
  const [made, setMade] = useState<AddressedBlockList>();
  if (made) return <Address list={made} close={close} />;
  return (
    <Form
      endpoint={create}
      prepare={(values) => ({ ...values, minConfidence: Number(values['minConfidence']) })}
      submit="Publish"
      pending="Publishing..."
      onDone={setMade}
      onCancel={close}
    >
      <InputField name="name" label="Name" placeholder="What will poll it" />
      <TogglesField name="types" label="Types" choices={TYPES} values={['ipv4', 'ipv6', 'cidr']} />
      <SelectField name="minConfidence" label="Least confidence" options={CONFIDENCES} />
      <InputField name="q" label="Query" required={false} placeholder="Such as tags:botnet" />
      <SelectField {...AUDIENCE_FIELD} defaultValue="green" />
      <SwitchField
        name="responses"
        label="Also the addresses that responses block"
        defaultChecked
      />
    </Form>
  );
}

function Renewal({ list, close }: Closes & { list: BlockList }): ReactElement {
  const { data, isPending, mutate } = useWrite(renew);
  if (data) return <Address list={data} close={close} />;
  const onError = (error: unknown): void => toastFailure('Could not renew the address', error);
  return (
    <>
      <p>{renewBlockListQuestion(list)}</p>
      <Button
        variant="danger"
        disabled={isPending}
        onClick={() => mutate({ params: { id: list.id } }, { onError })}
      >
        Revoke and Renew
      </Button>
    </>
  );
}

function details(list: BlockList): ReactElement {
  return (
    <Facts
      facts={{
        ...columnFacts(blockListsView, list),
        Failure: text(list.error),
        'Polled from': observable(list.polledFrom),
        'Blocked addresses': text(list.responses ? 'Included' : 'Left out'),
        Query: code(list.q),
        'Left out by TLP': quantity(list.withheld),
        'Unsafe to block': quantity(list.unsafe),
        'Added by': text(list.createdBy),
      }}
    />
  );
}

export function BlockLists(): ReactElement {
  const add = (
    <DialogButton small icon={Plus} label="Add Block List" needs={create}>
      {(close) => <NewBlockList close={close} />}
    </DialogButton>
  );
  return (
    <Section title="For firewalls and resolvers to poll" aside={add}>
      <ViewList
        view={blockListsView}
        noun="Block list"
        details={details}
        extraActions={(list) => (
          <DialogButton label="New Address" needs={renew} item={list}>
            {(close) => <Renewal list={list} close={close} />}
          </DialogButton>
        )}
      />
    </Section>
  );
}
