import type { Plugin } from 'rolldown';

/** Ink's layout engine would start Node's whole `fetch` to read a data URL that it can decode itself. */
export const yogaWithoutFetch = (): Plugin => ({
  name: 'yoga-without-fetch',
  transform: {
    filter: { id: /yoga-wasm-base64-esm\.js$/ },
    handler: (code) => code.replaceAll('typeof fetch', '"undefined"'),
  },
});
