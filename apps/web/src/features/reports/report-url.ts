import { formatOffset, parseOffset } from '@parapet/api-client';
import { useUrlState } from '../../ui/url-state';

/** What closing a report takes out of the URL, beside its id. */
export const NO_REPORT = { file: null, show: null, at: null };

export const HEX_TAB = 'hex';

/** The place in the file that the hex view shows, and a way to go to another. */
export function useOffset(): [number | undefined, (offset: number) => void] {
  const url = useUrlState();
  return [
    parseOffset(url.get('at')),
    (offset) => url.set({ show: HEX_TAB, at: formatOffset(offset) }),
  ];
}
