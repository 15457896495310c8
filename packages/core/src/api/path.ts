import type { Endpoint } from './endpoint';

const PATH_PARAMETER = /:(\w+)/g;

export function pathParameters(endpoint: Endpoint): string[] {
  return [...endpoint.path.matchAll(PATH_PARAMETER)].map((match) => match[0].slice(1));
}

export function fillPath(endpoint: Endpoint, valueOf: (parameter: string) => string): string {
  return endpoint.path.replace(PATH_PARAMETER, (_, name: string) => valueOf(name));
}
