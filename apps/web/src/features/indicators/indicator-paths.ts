/** The list of indicators, with a query or a filter. */
export function indicatorsPath(parameters: Record<string, string> = {}): string {
  return `/advanced-threat-intelligence?${new URLSearchParams({ tab: 'iocs', ...parameters })}`;
}
