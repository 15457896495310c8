import type {
  HopResponse,
  OutboundRequest,
  OutboundResponse,
} from '../../../platform/outbound/door';

/** One more request, without the site's credentials. Null when it got no answer. */
export type Ask = (
  request: Pick<OutboundRequest, 'url' | 'method' | 'headers'> & { follow: boolean },
) => Promise<OutboundResponse | null>;

export const isHttps = (url: URL): boolean => url.protocol === 'https:';

export const linesOf = ({ headers }: HopResponse, name: string): string[] =>
  headers[name.toLowerCase()] ?? [];

export const splitValues = (lines: string[]): string[] =>
  lines.flatMap((line) => line.split(',')).map((value) => value.trim().toLowerCase());

/** A repeated header and a list with commas mean the same. */
export const valuesOf = (response: HopResponse, name: string): string[] =>
  splitValues(linesOf(response, name));
