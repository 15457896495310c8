export const CHANNEL_LABELS = {
  email: 'E-mail',
  webhook: 'Webhook',
  slack: 'Slack',
  teams: 'Microsoft Teams',
  discord: 'Discord',
  telegram: 'Telegram',
  ntfy: 'ntfy',
  pagerduty: 'PagerDuty',
} as const;
export type ChannelKind = keyof typeof CHANNEL_LABELS;
export const CHANNEL_KINDS = Object.keys(CHANNEL_LABELS) as ChannelKind[];
