import {
  api,
  KEY_PLACEHOLDER,
  SOURCE_KIND_LABELS,
  type FieldErrors,
  type SourceKindId,
  type SourcePreset,
  type TaxiiCollection,
} from '@parapet/core';
import { Plus } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { DialogButton } from '../../ui/dialog-button';
import { InputField, SelectField, SwitchField } from '../../ui/form/fields';
import { Form } from '../../ui/form/form';
import type { Values } from '../../ui/form/read-values';
import { Notice } from '../../ui/notice';
import { toast } from '../../ui/toast';
import { useViewer } from '../../ui/viewer';
import { CollectionField } from './collection-field';
import { FormatField, KeyFields, MoreFields, SECRET, sourceBody } from './source-fields';

const URL_HINTS: Record<SourceKindId, string> = {
  url: `Of a file in any format that can be imported. ${KEY_PLACEHOLDER} in it stands for the key.`,
  taxii: 'Of the server, or of one collection.',
  misp: 'Of the folder that holds manifest.json.',
};

function OwnFields(): ReactElement {
  const [kind, setKind] = useState<SourceKindId>('url');
  return (
    <>
      <SelectField
        name="kind"
        label="Kind"
        options={SOURCE_KIND_LABELS}
        onChange={({ target }) => setKind(target.value as SourceKindId)}
      />
      <InputField name="url" label="URL" hint={URL_HINTS[kind]} />
      <KeyFields />
      {kind === 'url' && <FormatField />}
      {kind === 'taxii' && <CollectionField />}
      <InputField
        name="name"
        label="Name"
        required={false}
        hint="Alerts name it as their source."
      />
    </>
  );
}

function PresetFields({ preset }: { preset: SourcePreset }): ReactElement {
  return (
    <>
      <Notice tone={preset.recommended ? 'info' : 'medium'}>{preset.terms}</Notice>
      {preset.keyHint && <InputField name="key" label="Key" hint={preset.keyHint} {...SECRET} />}
      <InputField
        name="url"
        label="Base URL"
        hint="Change it to use a mirror."
        defaultValue={preset.url}
      />
    </>
  );
}

function withCollection({ collection, ...values }: Values): Values {
  if (typeof collection !== 'string') return values;
  const { title, url } = JSON.parse(collection) as TaxiiCollection;
  return { name: title.slice(0, 100), ...values, url };
}

function lacksCollection({ kind, url, collection }: Values): FieldErrors {
  const isChosen = collection !== undefined || /\/collections\/[^/?]/.test(String(url));
  return kind === 'taxii' && !isChosen ? { url: ['Find its collections, and choose one'] } : {};
}

export function NewSourceForm({
  preset,
  close,
}: {
  preset?: SourcePreset;
  close: () => void;
}): ReactElement {
  const { identity } = useViewer();
  return (
    <Form
      long
      endpoint={api.sources.create}
      fixed={{ preset: preset?.id, enabled: true }}
      check={lacksCollection}
      prepare={(values) => sourceBody(withCollection(values))}
      submit="Add and fetch"
      pending="Adding..."
      onCancel={close}
      onDone={({ name }) => {
        close();
        toast({ title: `Fetching ${name}` });
      }}
    >
      {preset ? <PresetFields preset={preset} /> : <OwnFields />}
      {identity.operator && (
        <SwitchField
          name="shared"
          label="Share with every organisation"
          defaultChecked={Boolean(preset)}
        />
      )}
      <MoreFields usual={preset} />
    </Form>
  );
}

export function AddSourceButton(): ReactElement {
  return (
    <DialogButton
      label="Add Source"
      description="A TAXII collection, a MISP feed, or a list at any URL."
      variant="primary"
      icon={Plus}
      needs={api.sources.create}
    >
      {(close) => <NewSourceForm close={close} />}
    </DialogButton>
  );
}
