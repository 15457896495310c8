import { explorerFacts, explorersView } from '@parapet/api-client';
import { api, type Explorer, type ExplorerKind } from '@parapet/core';
import { Plus } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { DialogButton } from '../../ui/dialog-button';
import { Facts } from '../../ui/facts';
import { InputField, SelectField, SwitchField } from '../../ui/form/fields';
import { Form } from '../../ui/form/form';
import { Muted, Pair, Section } from '../../ui/layout';
import { ViewList } from '../../ui/list/view-list';
import { toast } from '../../ui/toast';

const KINDS: Record<ExplorerKind, string> = {
  esplora: 'Bitcoin (Esplora)',
  blockscout: 'Ethereum (Blockscout)',
};
const URL_HINTS: Record<ExplorerKind, string> = {
  esplora: 'Your own, or one such as https://blockstream.info/api or https://mempool.space/api',
  blockscout: 'Your own, or one such as https://eth.blockscout.com',
};
const NETWORKS = { mainnet: 'Main', testnet: 'Test', regtest: 'Regtest' };

function ExplorerForm(props: { explorer?: Explorer; close: () => void }): ReactElement {
  const { explorer, close } = props;
  const [kind, setKind] = useState(explorer?.kind ?? 'esplora');
  return (
    <Form
      endpoint={api.explorers.set}
      submit="Save"
      pending="Saving..."
      onCancel={close}
      onDone={({ name }) => {
        toast({ title: `Histories are now read from ${name}` });
        close();
      }}
    >
      <Pair>
        <SelectField
          name="kind"
          label="Chain"
          options={KINDS}
          value={kind}
          onChange={({ target }) => setKind(target.value as ExplorerKind)}
        />
        <SelectField
          name="network"
          label="Network"
          options={NETWORKS}
          defaultValue={explorer?.network}
        />
      </Pair>
      <InputField name="url" label="URL" hint={URL_HINTS[kind]} defaultValue={explorer?.url} />
      <InputField
        name="key"
        label="API key"
        type="password"
        required={false}
        hint={explorer?.hasKey ? 'Left empty, the stored key stays' : 'If it needs one'}
      />
      <SwitchField
        name="hosted"
        label="A third party runs it"
        hint="It learns each address that it is asked about, so people are warned first."
        defaultChecked={explorer?.hosted ?? true}
      />
      <SwitchField
        name="automatic"
        label="Read every tracked wallet"
        hint="Otherwise it is told an address only when someone asks for that history."
        defaultChecked={explorer?.automatic ?? false}
      />
    </Form>
  );
}

function SetExplorer({ explorer }: { explorer?: Explorer }): ReactElement {
  return (
    <DialogButton
      small={!explorer}
      icon={explorer ? undefined : Plus}
      label={explorer ? 'Edit' : 'Set Explorer'}
      description="It takes the place of any that the chain has, for every organisation."
      // It belongs to the install, so there is no organisation to choose.
      needs={{ access: api.explorers.set.access }}
    >
      {(close) => <ExplorerForm explorer={explorer} close={close} />}
    </DialogButton>
  );
}

export function Explorers(): ReactElement {
  return (
    <Section title="Where histories are read" aside={<SetExplorer />}>
      <Muted>
        An administrator sets one for each chain. Whoever runs it learns the addresses that it is
        asked about.
      </Muted>
      <ViewList
        view={explorersView}
        noun="Explorer"
        details={(explorer) => <Facts facts={explorerFacts(explorer)} />}
        extraActions={(explorer) => <SetExplorer explorer={explorer} />}
      />
    </Section>
  );
}
