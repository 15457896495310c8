import { sourceFacts, sourcesView } from '@parapet/api-client';
import { api, type Source } from '@parapet/core';
import type { ReactElement } from 'react';
import { DialogButton } from '../../ui/dialog-button';
import { Facts } from '../../ui/facts';
import { Form } from '../../ui/form/form';
import { Section } from '../../ui/layout';
import { ViewList } from '../../ui/list/view-list';
import { Notice } from '../../ui/notice';
import { toast } from '../../ui/toast';
import { InputField, SwitchField } from '../../ui/form/fields';
import { AddSourceButton } from './add-source';
import { FormatField, KeyFields, MoreFields, sourceBody } from './source-fields';

function EditSource({ source, close }: { source: Source; close: () => void }): ReactElement {
  const { id, name, url, kind, preset, hasKey } = source;
  return (
    <Form
      long
      endpoint={api.sources.update}
      params={{ id }}
      prepare={(values) => ({
        ...sourceBody(values),
        ...(values.removeKey === true && { key: null }),
      })}
      submit="Save"
      pending="Saving..."
      onCancel={close}
      onDone={(saved) => {
        close();
        toast({ title: `Saved ${saved.name}` });
      }}
    >
      <InputField name="name" label="Name" defaultValue={name} />
      <InputField name="url" label={preset ? 'Base URL' : 'URL'} defaultValue={url ?? ''} />
      {kind === 'url' && !preset && <FormatField format={source.format} />}
      <KeyFields source={source} />
      {hasKey && (
        <SwitchField name="removeKey" label="Remove the stored key" defaultChecked={false} />
      )}
      <MoreFields usual={source} />
    </Form>
  );
}

function SourceDetails({ source }: { source: Source }): ReactElement {
  const warnings = source.lastLoad?.warnings ?? [];
  return (
    <Section title={source.name}>
      {source.lastError && <Notice tone="critical">{source.lastError}</Notice>}
      <Facts facts={sourceFacts(source)} />
      {warnings.length > 0 && (
        <Notice tone="info">
          {warnings.map((warning) => (
            <div key={warning}>{warning}</div>
          ))}
        </Notice>
      )}
    </Section>
  );
}

export function SourceList(): ReactElement {
  return (
    <ViewList
      view={sourcesView}
      noun="Source"
      example="failures > 0"
      emptyAction={<AddSourceButton />}
      details={(source) => <SourceDetails source={source} />}
      extraActions={(source) =>
        source.editable && (
          <DialogButton label="Edit" needs={api.sources.update} item={source}>
            {(close) => <EditSource source={source} close={close} />}
          </DialogButton>
        )
      }
    />
  );
}
