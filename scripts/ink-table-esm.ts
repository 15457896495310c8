import type { Plugin } from 'rolldown';

/**
 * ink-table is CommonJS and requires Ink, whose layout engine has a top-level await, which no
 * `require` can load. This turns its one file into an ES module; it depends on the exact version.
 */
export function inkTableEsm(): Plugin {
  return {
    name: 'ink-table-esm',
    transform(code, id) {
      if (!/ink-table[\\/]dist[\\/]index\.js/.test(id)) return null;
      const esm = [
        "import * as ink_1 from 'ink';",
        "import React from 'react';",
        "import objectHash from 'object-hash';",
        'const exports = {}, react_1 = { default: React }, object_hash_1 = objectHash;',
        code.replace(/^const \w+ = .*require\(.*$|^\/\/# sourceMappingURL.*$/gm, ''),
        'export { Table as default, Header, Cell, Skeleton };',
      ].join('\n');
      // An empty map says that there is none, which the bundler otherwise warns of.
      return { code: esm, map: { mappings: '' } };
    },
  };
}
