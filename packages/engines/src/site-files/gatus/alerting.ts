import { mailboxesIn, type ForeignChannel } from '../channels';
import { fieldsOf, isOff, isOn, listOf, textOf, textsOf, type Fields } from '../loose';
import type { SiteDraft } from '../site-draft';
import { unescaped } from './variables';

export interface Watched {
  endpoint: Fields;
  draft: SiteDraft;
}

function destinationOf(
  type: string,
  config: Record<string, string | undefined>,
): Fields | undefined {
  switch (type) {
    case 'email':
      return {
        kind: type,
        url: `${config.port === '465' ? 'smtps' : 'smtp'}://${config.host ?? ''}:${config.port ?? ''}`,
        username: config.password && (config.username || config.from),
        password: config.password,
        from: mailboxesIn(config.from).at(-1),
        to: mailboxesIn(config.to),
      };
    case 'slack':
    case 'discord':
      return { kind: type, url: config['webhook-url'] };
    case 'teams':
    case 'teams-workflows':
      return { kind: 'teams', url: config['webhook-url'] };
    case 'telegram':
      return { kind: type, url: config['api-url'], token: config.token, chat: config.id };
    case 'ntfy':
      return { kind: type, url: config.url, topic: config.topic, token: config.token };
    case 'pagerduty':
      return { kind: type, token: config['integration-key'] };
    default:
      return undefined;
  }
}

/** An endpoint's alerts that are on, each over its provider's default. */
export function alertsOf(endpoint: Fields, alerting: Fields): Fields[] {
  return listOf(endpoint.alerts)
    .map(fieldsOf)
    .map((alert) => ({
      ...fieldsOf(fieldsOf(alerting[textOf(alert.type)])['default-alert']),
      ...alert,
    }))
    .filter(({ enabled }) => !isOff(enabled));
}

/** One channel for a provider, and one for each group that overrides it. */
export function gatusChannels(
  type: string,
  alerting: Fields,
  watched: Watched[],
): (ForeignChannel & { written: Fields })[] {
  const provider = fieldsOf(alerting[type]);
  const overrides = listOf(provider.overrides).map(fieldsOf);
  const overrideOf = ({ group }: Fields): Fields | undefined =>
    overrides.find((one) => one.group === group);
  return [undefined, ...overrides].map((override) => {
    const written = textsOf({ ...provider, ...override });
    const users = watched
      .filter(({ endpoint }) => overrideOf(endpoint) === override)
      .map(({ endpoint, draft }) => ({
        draft,
        alerts: alertsOf(endpoint, alerting).filter((alert) => alert.type === type),
      }))
      .filter(({ alerts }) => alerts.length > 0);
    const alerts = users.flatMap((user) => user.alerts);
    const notes = ['provider-override', 'minimum-reminder-interval', 'topic-id']
      .filter((key) => written[key] || alerts.some((alert) => alert[key]))
      .map((key) => `Its ${key} was not carried over`);
    const destination = destinationOf(type, unescaped(written));
    return {
      name: ['Gatus', type, textOf(override?.group)].join(' '),
      type,
      settings: destination && {
        ...destination,
        recoveries: alerts.some((alert) => isOn(alert['send-on-resolved'])),
      },
      notes,
      sites: users.map(({ draft }) => draft),
      written,
    };
  });
}
