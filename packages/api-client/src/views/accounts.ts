import { api, type Classification, type Token, type User } from '@parapet/core';
import { ago, badge, text, type Badge } from './cell';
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

export const CLEARANCE_BADGES: Record<Classification, Badge> = {
  unclassified: { label: 'UNCLASSIFIED', tone: 'neutral' },
  confidential: { label: 'CONFIDENTIAL', tone: 'medium' },
  secret: { label: 'SECRET', tone: 'high' },
  top_secret: { label: 'TOP SECRET', tone: 'critical' },
};

const USER_STATUS_BADGES: Record<User['status'], Badge> = {
  invited: { label: 'Invited', tone: 'info' },
  active: { label: 'Active', tone: 'good' },
  disabled: { label: 'Disabled', tone: 'neutral' },
};

function secondFactors({ singleSignOn, passkeys, totp }: User): string {
  if (singleSignOn) return 'Single sign-on';
  return [passkeys > 0 && 'Passkey', totp && 'TOTP'].filter(Boolean).join(', ') || 'None';
}

export const disableUser: RowAction<User> = {
  label: 'Disable',
  key: 'd',
  endpoint: api.users.update,
  applies: ({ status }) => status !== 'disabled',
  confirm: ({ name }) => `Disable ${name}? Their sessions end at once, and they cannot sign in.`,
  async run(client, { id, name }) {
    await client.call(api.users.update, { params: { id }, body: { disabled: true } });
    return `Disabled ${name}`;
  },
};

export const enableUser: RowAction<User> = {
  label: 'Enable',
  key: 'e',
  endpoint: api.users.update,
  applies: ({ status }) => status === 'disabled',
  async run(client, { id, name }) {
    await client.call(api.users.update, { params: { id }, body: { disabled: false } });
    return `Enabled ${name}`;
  },
};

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
    { title: 'Title', cell: (user) => text(user.title), sort: 'title', priority: 'low' },
    { title: 'Role', cell: (user) => text(user.role), sort: 'role' },
    {
      title: 'Clearance',
      cell: (user) => badge(CLEARANCE_BADGES[user.clearance]),
      sort: 'clearance',
    },
    { title: 'MFA', cell: (user) => text(secondFactors(user)), priority: 'low' },
    { title: 'Status', cell: (user) => badge(USER_STATUS_BADGES[user.status]), sort: 'status' },
    { title: 'Last login', cell: (user) => ago(user.lastLogin), sort: 'lastLogin' },
  ],
  actions: [disableUser, enableUser],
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
