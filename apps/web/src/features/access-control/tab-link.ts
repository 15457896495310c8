export type AccessTab = 'sessions' | 'attempts' | 'events' | 'users';

/** A tab of the Access Control page, with its filter or its open row. */
export function tabPath(tab: AccessTab, parameters: Record<string, string> = {}): string {
  return `/access-control?${new URLSearchParams({ tab, ...parameters })}`;
}
