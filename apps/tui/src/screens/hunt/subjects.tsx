import { profileOf, subjectsView, type SubjectKind } from '@parapet/api-client';
import { useClient } from '@parapet/api-client/react';
import type { HuntRow } from '@parapet/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { profileDetails } from '../../details/profile';
import { DetailsPanel, type DetailsProps } from '../../ui/details-panel';
import { browse, type Listed, type NamedView } from '../../ui/named-view';

function subjects(kind: SubjectKind): Listed & { web: string } {
  const view = subjectsView(kind);

  function SubjectDetails({ item, ...place }: DetailsProps<HuntRow>): ReactElement {
    const client = useClient();
    const subject = { kind, name: view.id(item) };
    const { data, error } = useQuery({
      queryKey: ['hunts', 'profile', subject],
      queryFn: ({ signal }) => profileOf(client, subject, signal),
    });
    return (
      <DetailsPanel
        title={view.title}
        details={data && profileDetails(data)}
        error={error}
        {...place}
      />
    );
  }

  const web = `/threat-hunting?q=${encodeURIComponent(view.only ?? '')}`;
  return { web, ...browse(view, SubjectDetails) };
}

export const SUBJECT_VIEWS: NamedView[] = [
  { name: 'hosts', about: 'The hosts that events name', ...subjects('host') },
  { name: 'accounts', about: 'The users that events name', ...subjects('user') },
];
