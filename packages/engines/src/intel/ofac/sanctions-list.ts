import type { XmlElement } from '../xml-elements';

/** Its code names an asset and not a chain, and is sometimes wrong, so it is not kept. */
export const ADDRESS_TYPE = /^Digital\sCurrency\sAddress\b/i;

export interface Party {
  id: string;
  name: string;
  programmes: string[];
  addresses: string[];
  designatedAt?: string;
}

export interface SanctionsList {
  publishedAt?: string;
  /** How many entries it says it has, and has. */
  declared?: number;
  entries: number;
  /** Those that have an address, by id. */
  parties: Map<string, Party>;
  /** The ids of the kinds of feature that are addresses. */
  addressTypes: Set<string>;
}

/** What each element of a format adds to the list, by the element's name. */
export type ElementReaders = Record<string, (element: XmlElement, list: SanctionsList) => void>;

export function dayOf(year = '', month = '', day = ''): string | undefined {
  const instant = Date.parse(`${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}T00:00Z`);
  return Number.isNaN(instant) ? undefined : new Date(instant).toISOString();
}
