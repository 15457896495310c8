import { backupsView, jobsView, messagesView, organisationsView } from '@parapet/api-client';
import { api, type Message } from '@parapet/core';
import type { ReactElement } from 'react';
import { messageDetails } from '../details/message';
import { DetailsPanel, type DetailsProps } from '../ui/details-panel';
import { browse, type NamedView } from '../ui/named-view';

function MessageDetails({ item, ...place }: DetailsProps<Message>): ReactElement {
  return <DetailsPanel title="Message" details={messageDetails(item)} {...place} />;
}

export const SYSTEM_VIEWS: NamedView[] = [
  { name: 'jobs', about: 'Background work', web: '/settings', ...browse(jobsView) },
  {
    name: 'backups',
    about: 'Backups in the folder',
    web: '/settings?tab=backups',
    ...browse(backupsView),
  },
  {
    name: 'organisations',
    aliases: ['clients'],
    about: 'Organisations on this server',
    web: '/settings?tab=organisations',
    needs: api.organisations.create,
    ...browse(organisationsView),
  },
  {
    name: 'inbox',
    aliases: ['messages'],
    about: 'What visitors sent through the forms',
    web: '/inbox',
    ...browse(messagesView, MessageDetails),
  },
];
