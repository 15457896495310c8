import { watchedSentence } from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import { api } from '@parapet/core';
import { Plus } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Chip, Chips } from '../../ui/chip';
import { DialogButton } from '../../ui/dialog-button';
import { InputField } from '../../ui/form/fields';
import { Form } from '../../ui/form/form';
import { Muted } from '../../ui/layout';
import { toast } from '../../ui/toast';

const MAX_OFFERED = 20;

function WatchForm({ close }: { close: () => void }): ReactElement {
  const [term, setTerm] = useState('');
  const { data: domains = [] } = useCall(api.watchedTerms.suggestions);
  return (
    <Form
      endpoint={api.watchedTerms.create}
      submit="Watch"
      pending="Searching..."
      onCancel={close}
      onDone={(watched) => {
        close();
        toast({ title: watchedSentence(watched) });
      }}
    >
      <InputField
        name="term"
        label="Domain or company name"
        hint="A domain covers its subdomains. A name matches as whole words, without its Ltd or Inc."
        placeholder="example.com"
        value={term}
        onChange={({ target }) => setTerm(target.value)}
      />
      {domains.length > 0 && (
        <Chips>
          <Muted>From your websites:</Muted>
          {domains.slice(0, MAX_OFFERED).map((domain) => (
            <Chip key={domain} aria-pressed={domain === term} onClick={() => setTerm(domain)}>
              {domain}
            </Chip>
          ))}
        </Chips>
      )}
    </Form>
  );
}

export function WatchButton(): ReactElement {
  return (
    <DialogButton
      label="Watch a Domain or Name"
      description="It is looked for in every stored notice, and in each new one."
      icon={Plus}
      needs={api.watchedTerms.create}
    >
      {(close) => <WatchForm close={close} />}
    </DialogButton>
  );
}
