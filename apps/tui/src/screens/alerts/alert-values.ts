import type { Alert } from '@parapet/core';
import type { ShownValue } from '../../ui/shown-values';

/** Whom and what an alert is about, one by one, and the hunt for its events. */
export function alertValues({ source, target, hosts, users, query }: Alert): ShownValue[] {
  const named = (
    label: string,
    names: readonly (string | null)[],
    more: Partial<ShownValue>,
  ): ShownValue[] =>
    names.flatMap((text) => (text ? [{ label, text, kind: 'text', ...more }] : []));
  return [
    ...named('Source', [source], { kind: 'observable', field: 'source' }),
    ...named('Target', [target], { kind: 'observable', field: 'target' }),
    ...named('Host', hosts, { eventField: 'host.name' }),
    ...named('User', users, { eventField: 'user.name' }),
    ...named('Hunt', [query], { isHunt: true }),
  ];
}
