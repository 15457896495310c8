import type { Endpoint } from './endpoint';
import { nameEndpoint } from './names';
import { api } from './table';

/** An endpoint as it was declared. Importing this brings every schema into a page. */
export function withSchemas<E extends Endpoint>(endpoint: E): E {
  const { resource, name } = nameEndpoint(endpoint);
  const calls: Record<string, Endpoint> = api[resource];
  return calls[name.slice(resource.length + 1)] as E;
}
