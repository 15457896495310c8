import { randomUUID } from 'node:crypto';
import { mailboxesIn, type ForeignChannel } from '../channels';
import { isOff, isOn, jsonIn, textOf, textsOf, type Fields } from '../loose';

type Config = Record<string, string | undefined>;

const originOf = (url = ''): string => (URL.canParse(url) ? new URL(url).origin : url);

function destinationOf(config: Config): Fields | undefined {
  switch (config.type) {
    case 'smtp':
      return {
        kind: 'email',
        url: `${isOn(config.smtpSecure) ? 'smtps' : 'smtp'}://${config.smtpHost ?? ''}:${config.smtpPort ?? ''}`,
        username: config.smtpUsername,
        password: config.smtpPassword,
        from: mailboxesIn(config.smtpFrom).at(-1),
        to: mailboxesIn(config.smtpTo, config.smtpCC),
      };
    case 'webhook':
      return { kind: 'webhook', url: config.webhookURL, secret: randomUUID() };
    case 'slack':
      return { kind: 'slack', url: config.slackwebhookURL };
    case 'teams':
      return { kind: 'teams', url: config.webhookUrl };
    case 'discord':
      return { kind: 'discord', url: config.discordWebhookUrl };
    case 'telegram':
      return {
        kind: 'telegram',
        url: config.telegramServerUrl,
        token: config.telegramBotToken,
        chat: config.telegramChatID,
      };
    case 'ntfy':
      return {
        kind: 'ntfy',
        url: config.ntfyserverurl,
        topic: config.ntfytopic,
        token: config.ntfyaccesstoken,
      };
    case 'PagerDuty':
      return {
        kind: 'pagerduty',
        url: originOf(config.pagerdutyIntegrationUrl),
        token: config.pagerdutyIntegrationKey,
      };
    default:
      return undefined;
  }
}

/** Settings without which a message may not arrive where it did: the type, the key, its name. */
const LEFT_BEHIND = [
  ['smtp', 'smtpBCC', 'blind copies'],
  ['smtp', 'smtpIgnoreTLSError', 'leave to ignore TLS errors'],
  ['smtp', 'smtpDkimPrivateKey', 'DKIM key'],
  ['webhook', 'webhookAdditionalHeaders', 'extra headers'],
  ['slack', 'slackchannel', 'choice of channel'],
  ['discord', 'threadId', 'thread'],
  ['telegram', 'telegramMessageThreadID', 'thread'],
  ['ntfy', 'ntfypassword', 'password'],
] as const;

export function kumaChannel(row: Fields): Omit<ForeignChannel, 'sites'> {
  const config: Config = textsOf(jsonIn(row.config));
  const destination = destinationOf(config);
  const notes = LEFT_BEHIND.filter(
    ([type, key]) => type === config.type && config[key] && !isOff(config[key]),
  ).map(([, , what]) => `Parapet has no place for its ${what}`);
  if (config.type === 'webhook') notes.push("It is sent Parapet's JSON, which is not Kuma's");
  return {
    name: textOf(row.name),
    type: config.type ?? 'such',
    settings: destination && { ...destination, enabled: !isOff(row.active) },
    notes,
  };
}
