import { useClient } from '@parapet/api-client/react';
import {
  api,
  MAX_GROUPS_ON_PAGE,
  messageOf,
  type StatusGroup,
  type StatusPage,
} from '@parapet/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Button } from '../../ui/button';
import { InputField, ProseField, SwitchField } from '../../ui/form/fields';
import { Form } from '../../ui/form/form';
import { Row } from '../../ui/layout';
import { Notice } from '../../ui/notice';
import { toast } from '../../ui/toast';
import { GroupEditor, type PublicNames } from './group-editor';

const NEW_GROUP: StatusGroup = { name: '', websiteIds: [], tags: [] };

const withoutBlanks = (names: PublicNames): PublicNames =>
  Object.fromEntries(Object.entries(names).filter(([, name]) => name.trim()));

/** Adds a page, or edits the one that it is given. */
export function StatusPageForm(props: { page?: StatusPage; close?: () => void }): ReactElement {
  const { page, close } = props;
  const client = useClient();
  const [groups, setGroups] = useState(page?.groups.length ? page.groups : [NEW_GROUP]);
  const [names, setNames] = useState(page?.publicNames ?? {});
  // Without headings or public names, so that typing those asks the server nothing.
  const draft = {
    id: page?.id,
    groups: groups.map((group) => ({ ...group, name: '' })),
    publicNames: {},
  };
  const preview = useQuery({
    queryKey: ['statusPages', 'preview', draft],
    queryFn: () => client.call(api.statusPages.preview, { body: draft }),
    placeholderData: keepPreviousData,
  });

  return (
    <Form
      endpoint={page ? api.statusPages.update : api.statusPages.create}
      params={page && { id: page.id }}
      fixed={{ groups, publicNames: withoutBlanks(names) }}
      submit={page ? 'Save' : 'Add Status Page'}
      pending="Saving..."
      onCancel={close}
      onDone={({ title, published }) => {
        close?.();
        toast({
          title: `Saved ${title}`,
          description: published ? undefined : 'It is a draft until you publish it.',
        });
      }}
    >
      <InputField name="title" label="Title" defaultValue={page?.title} placeholder="Acme status" />
      <InputField
        name="name"
        label="Name"
        defaultValue={page?.name}
        placeholder="acme"
        hint="Its address is /status/NAME."
      />
      <ProseField name="description" label="Description" defaultValue={page?.description} />
      <ProseField
        name="notice"
        label="Notice"
        defaultValue={page?.notice}
        hint="News for visitors, shown above the services."
      />
      {groups.map((group, index) => (
        <GroupEditor
          key={index}
          number={index + 1}
          group={group}
          organisationId={page?.organisationId}
          sites={preview.data?.sites.filter((site) => site.group === index) ?? []}
          names={names}
          onRename={setNames}
          onChange={(changed) => setGroups(groups.with(index, changed))}
          onRemove={groups.length > 1 ? () => setGroups(groups.toSpliced(index, 1)) : undefined}
        />
      ))}
      {preview.error && (
        <Notice tone="critical">
          The websites could not be listed: {messageOf(preview.error)}
        </Notice>
      )}
      {groups.length < MAX_GROUPS_ON_PAGE && (
        <Row>
          <Button small icon={Plus} onClick={() => setGroups([...groups, NEW_GROUP])}>
            Add a group
          </Button>
        </Row>
      )}
      <SwitchField
        name="showGrades"
        label="Show security grades"
        defaultChecked={page?.showGrades ?? false}
      />
    </Form>
  );
}
