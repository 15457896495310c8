import type { Plugin } from 'rolldown';

/** Lets the program and its tests import a file of YAML or YARA, unparsed. */
export const yamlAsText = (): Plugin => ({
  name: 'yaml-as-text',
  transform: {
    filter: { id: /\.(?:yml|yar)$/ },
    handler: (text) => ({ code: `export default ${JSON.stringify(text)}`, moduleType: 'js' }),
  },
});
