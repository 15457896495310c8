import { quoteQueryValue } from '../query/scanner';
import type { Indicator } from './indicator';

/** The hunt that finds the events which an indicator matches. */
export function huntForIndicator({ type, ioc }: Pick<Indicator, 'type' | 'ioc'>): string {
  const exact = quoteQueryValue(ioc);
  if (type === 'domain') return `observable:(${exact} or *.${ioc})`;
  if (type !== 'url' || ioc.includes('?')) return `observable:${exact}`;
  return `observable:(${exact} or ${ioc.replace(/[\\()":<>|*{}]/g, '\\$&')}?*)`;
}
