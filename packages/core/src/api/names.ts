import type { Endpoint } from './endpoint';
import { api } from './outline';
import type { Resource } from './table';

export interface NamedEndpoint {
  /** Such as `websites.create`: the OpenAPI operation id. */
  name: string;
  resource: Resource;
  endpoint: Endpoint;
}

export const allEndpoints: readonly NamedEndpoint[] = Object.entries(api).flatMap(
  ([resource, calls]) =>
    Object.entries<Endpoint>(calls).map(([call, endpoint]) => ({
      name: `${resource}.${call}`,
      resource: resource as Resource,
      endpoint,
    })),
);

export function nameEndpoint(endpoint: Endpoint): NamedEndpoint {
  const named = allEndpoints.find((entry) => entry.endpoint === endpoint);
  if (!named) throw new Error(`${endpoint.method} ${endpoint.path} is not in the endpoint table`);
  return named;
}
