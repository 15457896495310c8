import { DamagedFile } from '../../text/read-report';
import { channelEntry } from '../channels';
import {
  asLine,
  fieldsOf,
  isOff,
  listOf,
  secondsIn,
  textOf,
  withinLimit,
  type Fields,
} from '../loose';
import { SiteDraft } from '../site-draft';
import type { SiteEntry, SiteFile } from '../site-file';
import { windowEntry } from '../windows';
import { parseYaml } from '../yaml-text';
import { alertsOf, gatusChannels } from './alerting';
import { gatusEndpoint, gatusExternalEndpoint } from './endpoint';
import { usesVariables, variablesIn } from './variables';

const DEFAULT_FAILURES = 3;
const LEFT_BEHIND = {
  storage: 'The history of checks is not carried over',
  ui: "The dashboard's settings (ui) were not carried over",
  announcements: 'The announcements were not carried over',
  remote: 'The remote instances were not carried over: import the file of each',
};

function schedule(window: Fields): Fields {
  const weekdays = listOf(window.every).map((day) => textOf(day).slice(0, 3).toLowerCase());
  return {
    enabled: !isOff(window.enabled),
    timeZone: textOf(window.timezone) || 'UTC',
    repeat: weekdays.length > 0 ? 'weekly' : 'daily',
    weekdays,
    time: textOf(window.start).padStart(5, '0'),
    durationMinutes: Math.ceil(secondsIn(window.duration) / 60),
  };
}

function referenceSite(checker: Fields): SiteEntry {
  const draft = new SiteDraft('Connectivity', '');
  draft.set({ type: 'tcp', url: `tcp://${textOf(checker.target)}`, reference: true });
  draft.fit('checkInterval', secondsIn(checker.interval ?? '60s'));
  return draft.finish();
}

export function readGatus(text: string): SiteFile {
  const config = fieldsOf(parseYaml(text).value);
  const alerting = fieldsOf(config.alerting);
  const tokens = new Set<string>();
  const own = listOf(config.endpoints ?? config.services);
  const watched = withinLimit([...own, ...listOf(config['external-endpoints'])])
    .map(fieldsOf)
    .map((endpoint, at) => {
      const draft =
        at < own.length ? gatusEndpoint(endpoint, at) : gatusExternalEndpoint(endpoint, at, tokens);
      const thresholds = alertsOf(endpoint, alerting).map(
        (alert) => Number(alert['failure-threshold']) || DEFAULT_FAILURES,
      );
      draft.fit(
        'failuresBeforeAlert',
        thresholds.length > 0 ? Math.min(...thresholds) : DEFAULT_FAILURES,
      );
      if (new Set(thresholds).size > 1)
        draft.note('Its alerts had different failure thresholds, and now share the lowest');
      return { endpoint, draft };
    });
  if (watched.length === 0 && !config.suites)
    throw new DamagedFile("It lists none of Gatus's endpoints");

  const channels = Object.keys(alerting)
    .flatMap((type) => gatusChannels(type, alerting, watched))
    .map(({ written, ...channel }) =>
      channel.settings && usesVariables(written)
        ? {
            name: asLine(channel.name, 90),
            settings: null,
            notes: [
              `It uses ${variablesIn(written)}. Put the value in the file, and import it again`,
            ],
          }
        : channelEntry(channel, watched.length),
    );
  const sites = watched.map(({ draft }) => draft.finish());
  const windows = sites.flatMap((site, at) => {
    const { group, 'maintenance-windows': given } = watched[at]?.endpoint ?? {};
    return listOf(given).map((window, index) =>
      windowEntry(
        `${textOf(group)} ${site.name} maintenance ${index + 1}`,
        schedule(fieldsOf(window)),
        [site],
      ),
    );
  });
  if (config.maintenance)
    windows.push(windowEntry('Gatus maintenance', schedule(fieldsOf(config.maintenance)), 'all'));

  const { checker } = fieldsOf(config.connectivity);
  if (checker) sites.push(referenceSite(fieldsOf(checker)));
  for (const suite of listOf(config.suites))
    sites.push({
      name: asLine(fieldsOf(suite).name, 200) || 'Suite',
      settings: null,
      notes: ['Parapet has no suites of several steps'],
    });
  const warnings = Object.entries(LEFT_BEHIND).flatMap(([key, warning]) =>
    config[key] ? [warning] : [],
  );
  return { format: 'gatus', sites, windows, channels, warnings };
}
