import { WEBSITE_DEFAULTS, type FieldErrors, type MonitorType } from '@parapet/core';
import type { Values } from '../../../ui/form/read-values';

type Rows = Record<string, string>[] | undefined;

const headersIn = (values: Values): [string, string][] =>
  ((values['headers'] as Rows) ?? [])
    .map(({ name = '', value = '' }): [string, string] => [name.trim(), value.trim()])
    .filter(([name, value]) => name || value);

/** Only the web has a choice of schemes, so the others need not be typed. */
function withScheme(type: MonitorType, typed: string): string {
  const target = typed.trim();
  return type === 'http' || !target || target.includes('://') ? target : `${type}://${target}`;
}

/** A field that is empty, or that the type does not show, goes back to its default. */
export function websiteBody(values: Values): Values {
  const { monitoringEnabled: _pausedElsewhere, ...defaults } = WEBSITE_DEFAULTS;
  return {
    ...defaults,
    ...values,
    url: withScheme(values['type'] as MonitorType, (values['url'] as string | undefined) ?? ''),
    headers: Object.fromEntries(headersIn(values)),
    jsonConditions: ((values['jsonConditions'] as Rows) ?? []).filter(
      ({ path, value }) => path || value,
    ),
  };
}

/** The body has one value for a name, so a second would be lost unseen. */
export function repeatedHeader(values: Values): FieldErrors {
  const names = headersIn(values).map(([name]) => name.toLowerCase());
  const repeated = names.find((name, at) => names.indexOf(name) !== at);
  return repeated ? { headers: [`The header ${repeated} is given twice`] } : {};
}
