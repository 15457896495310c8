import type { Website } from '@parapet/core';

/** What a monitor watches, in a line. */
export function targetText({ type, url, dnsRecordType }: Website): string {
  if (type === 'push') return 'Push monitor';
  return type === 'dns' ? `${url} (${dnsRecordType})` : url;
}
