import { api, type Token } from '@parapet/core';
import { ago, badge, text } from './cell';
import { defineView, type RowAction } from './view';

export const organisationsView = defineView({
  title: 'Organisations',
  endpoint: api.organisations.list,
  id: (organisation) => organisation.id,
  empty: {
    title: 'No organisations',
    hint: 'Each client is an organisation with its own data.',
    command: 'parapet org add NAME',
  },
  columns: [
    { title: 'Name', cell: ({ name }) => text(name), sort: 'name', priority: 'main' },
    { title: 'Kind', cell: ({ operator }) => text(operator ? 'Operator' : 'Client') },
    { title: 'Added', cell: ({ createdAt }) => ago(createdAt), sort: 'createdAt' },
  ],
});

export const usersView = defineView({
  title: 'Users',
  endpoint: api.users.list,
  id: (user) => user.id,
  empty: {
    title: 'No users in this organisation',
    hint: 'Adding a user gives a link with which they choose a passphrase.',
    command: 'parapet user add NAME --role analyst',
  },
  columns: [
    { title: 'Name', cell: (user) => text(user.name), sort: 'name', priority: 'main' },
    { title: 'Role', cell: (user) => text(user.role), sort: 'role' },
    {
      title: 'Status',
      cell: ({ status }) =>
        badge(
          status === 'active'
            ? { label: 'Active', tone: 'good' }
            : { label: 'Invited', tone: 'neutral' },
        ),
    },
    { title: 'Last login', cell: (user) => ago(user.lastLogin), sort: 'lastLogin' },
  ],
});

export const revokeToken: RowAction<Token> = {
  label: 'Revoke',
  key: 'd',
  endpoint: api.tokens.revoke,
  confirm: (token) => `Revoke ${token.name}? Scripts that use it will be refused.`,
  async run(client, { id, name }) {
    await client.call(api.tokens.revoke, { params: { id } });
    return `Revoked ${name}`;
  },
};

export const tokensView = defineView({
  title: 'API Tokens',
  endpoint: api.tokens.list,
  id: (token) => token.id,
  empty: {
    title: 'No API tokens',
    hint: 'A token lets a script call the API with one role in one organisation.',
    command: 'parapet token create --role analyst',
  },
  columns: [
    { title: 'Name', cell: (token) => text(token.name), sort: 'name', priority: 'main' },
    { title: 'Role', cell: (token) => text(token.role), sort: 'role' },
    { title: 'Created by', cell: (token) => text(token.createdBy), priority: 'low' },
    { title: 'Last used', cell: (token) => ago(token.lastUsedAt), sort: 'lastUsedAt' },
    {
      title: 'Expires',
      cell: ({ expiresAt }) => (expiresAt ? ago(expiresAt) : text('Never')),
      sort: 'expiresAt',
    },
  ],
  actions: [revokeToken],
});
