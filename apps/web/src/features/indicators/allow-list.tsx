import {
  columnFacts,
  indicatorMarksView,
  MARK_WORDS,
  markedSentence,
  text,
  warningListsView,
} from '@parapet/api-client';
import { api, MARK_KINDS, type MarkKind } from '@parapet/core';
import { Plus } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { DialogButton } from '../../ui/dialog-button';
import { Facts } from '../../ui/facts';
import { InputField, ListField, SelectField } from '../../ui/form/fields';
import { Form } from '../../ui/form/form';
import { Muted, Section, Sections } from '../../ui/layout';
import { ViewList } from '../../ui/list/view-list';
import { toast } from '../../ui/toast';

const KINDS = Object.fromEntries(MARK_KINDS.map((kind) => [kind, MARK_WORDS[kind].badge.label]));

function MarkForm({ close }: { close: () => void }): ReactElement {
  const [kind, setKind] = useState<MarkKind>('allowed');
  return (
    <Form
      endpoint={api.indicatorMarks.create}
      submit="Save"
      pending="Saving..."
      onCancel={close}
      onDone={(marks) => {
        const values = marks.map(({ ioc }) => ioc);
        toast({ title: markedSentence(kind, values) });
        close();
      }}
    >
      <ListField
        name="values"
        label="Values"
        values={[]}
        hint="One to a line. They need not be listed yet."
      />
      <SelectField
        name="kind"
        label="Mark"
        options={KINDS}
        value={kind}
        onChange={({ target }) => setKind(target.value as MarkKind)}
        hint={MARK_WORDS[kind].meaning}
      />
      <InputField name="note" label="Note" required={false} placeholder="Why" />
    </Form>
  );
}

export function AllowList(): ReactElement {
  const add = (
    <DialogButton small icon={Plus} label="Add Values" needs={api.indicatorMarks.create}>
      {(close) => <MarkForm close={close} />}
    </DialogButton>
  );
  return (
    <Sections>
      <Section title="Allowed and marked values" aside={add}>
        <ViewList view={indicatorMarksView} noun="Mark" example="kind:allowed" />
      </Section>
      <Section
        title="Warning lists"
        aside={<Muted>A short list of public resolvers and top sites is built in.</Muted>}
      >
        <ViewList
          view={warningListsView}
          noun="Warning list"
          prefix="lists."
          pageSize={20}
          details={(list) => (
            <Facts
              facts={{ ...columnFacts(warningListsView, list), About: text(list.description) }}
            />
          )}
        />
      </Section>
    </Sections>
  );
}
