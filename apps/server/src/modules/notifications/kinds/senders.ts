import type { ChannelKind } from '@parapet/core';
import { discord } from './discord';
import { email } from './email';
import { ntfy } from './ntfy';
import { pagerduty } from './pagerduty';
import type { Sender } from './sender';
import { slack } from './slack';
import { teams } from './teams';
import { telegram } from './telegram';
import { webhook } from './webhook';

const SENDERS: { [Kind in ChannelKind]: Sender<Kind> } = {
  discord,
  email,
  ntfy,
  pagerduty,
  slack,
  teams,
  telegram,
  webhook,
};

export function senderFor(kind: ChannelKind): Sender<ChannelKind> {
  return SENDERS[kind];
}
