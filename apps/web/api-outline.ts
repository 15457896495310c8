import { fileURLToPath } from 'node:url';
import type { Endpoint } from '@parapet/core';
import { normalizePath, runnerImport, type Plugin } from 'vite';

type Table = Record<string, Record<string, Endpoint>>;

const inCore = (file: string): string =>
  normalizePath(fileURLToPath(new URL(`../../packages/core/src/api/${file}`, import.meta.url)));

function mapValues<Value>(record: Record<string, Value>, change: (value: Value) => object): object {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
}

/** Of an endpoint's schemas, a call needs to know only whether an answer comes. */
function outlineOf({ query: _query, body: _body, summary: _summary, ...rest }: Endpoint): object {
  return { ...rest, response: rest.response && true };
}

/** Gives the browser the endpoint table as plain data, so that making a call loads no schema. */
export function apiOutline(): Plugin {
  return {
    name: 'api-outline',
    async load(id) {
      if (id !== inCore('outline.ts')) return null;
      const table = inCore('table.ts');
      const { module, dependencies } = await runnerImport<{ api: Table }>(table);
      for (const file of [table, ...dependencies]) this.addWatchFile(file);
      const outline = mapValues(module.api, (calls) => mapValues(calls, outlineOf));
      return `export const api = ${JSON.stringify(outline)};`;
    },
  };
}
