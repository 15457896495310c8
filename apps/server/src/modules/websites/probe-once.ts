import type { WebsiteSettings } from '@parapet/core';
import { Config } from '../../platform/config/config';
import { Door } from '../../platform/outbound/door';
import { doorSettings } from '../../platform/outbound/door-settings';
import type { Probe } from './checks/outcome';
import { probe } from './checks/probe';
import { enabledInspections } from './schedule';

export { StartupError } from '../../platform/config/startup-error';
export { certificatesIn } from '../../platform/outbound/trust';
export { certificateOf } from './checks/certificate';
export { outcomesOf, type Outcome, type Probe } from './checks/outcome';

/** The checks of one site with no server, reaching what the operator's organisation may. */
export function probeOnce(site: WebsiteSettings, warn: (message: string) => void): Promise<Probe> {
  const settings = doorSettings(new Config({}), warn);
  if (site.type === 'http') settings.trust.prepare();
  const door = new Door(settings);
  return probe(
    { site, ...enabledInspections(site), now: new Date() },
    door.passage({ kind: 'operator' }),
  );
}
