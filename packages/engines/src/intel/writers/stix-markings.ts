import type { Tlp } from '@parapet/core';

interface Marking extends Record<string, unknown> {
  id: string;
}

const definition = (uuid: string, created: string, name: string): Marking => ({
  type: 'marking-definition',
  spec_version: '2.1',
  id: `marking-definition--${uuid}`,
  created,
  name,
});

const builtIn = (uuid: string, tlp: string): Marking => ({
  ...definition(uuid, '2017-01-20T00:00:00.000Z', `TLP:${tlp.toUpperCase()}`),
  definition_type: 'tlp',
  definition: { tlp },
});

/** Every consumer knows the four that are built into STIX. Only TLP 2.0 has AMBER+STRICT. */
export const STIX_MARKINGS: Record<Tlp, Marking> = {
  clear: builtIn('613f2e26-407d-48c7-9eca-b8e91df99dc9', 'white'),
  green: builtIn('34098fce-860f-48ae-8e50-ebd3cc5e41da', 'green'),
  amber: builtIn('f88d31f6-486f-44da-b317-01333bde0b82', 'amber'),
  'amber+strict': {
    ...definition(
      '939a9414-2ddd-4d32-a0cd-375ea402b003',
      '2022-10-01T00:00:00.000Z',
      'TLP:AMBER+STRICT',
    ),
    extensions: {
      'extension-definition--60a3c5c5-0d10-413e-aab3-9e08dde9e88d': {
        extension_type: 'property-extension',
        tlp_2_0: 'amber+strict',
      },
    },
  },
  red: builtIn('5e57c739-391a-4eb3-b6be-7d15ca92d5ed', 'red'),
};
