import { api } from '@parapet/core';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { globSync } from 'tinyglobby';
import { expect, it } from 'vitest';

/** Why a call has no command of its own. `parapet api` makes any of them. */
const WITHOUT_A_COMMAND = {
  'It needs a browser or a phone, as a step of signing in': [
    'polipus.open',
    'polipus.approve',
    'polipus.deny',
    'session.acceptInvitation',
    'setup.complete',
    'singleSignOn.offer',
    'singleSignOn.start',
    'singleSignOn.finish',
  ],
  "A person's own credentials are kept together on the account page, passkeys among them": [
    'credentials.*',
  ],
  'It is set once, on a page that previews or tries it': [
    'legalPages.*',
    'siteTexts.*',
    'singleSignOn.settings',
    'singleSignOn.save',
    'singleSignOn.remove',
  ],
  'It is for visitors': ['messages.contact', 'messages.support', 'publicStatus.*'],
  'It is for other programs': [
    'blockLists.poll',
    'heartbeats.*',
    'intake.alerts',
    'intake.bulk',
    'intake.bulkToIndex',
    'intake.version',
    'intake.handshake',
    'metrics.scrape',
    'system.openApi',
  ],
  '`import` speaks tus by its paths, and `memory stop` gives an upload up': [
    'memoryUploads.describe',
    'memoryUploads.offset',
    'memoryUploads.append',
    'memoryUploads.terminate',
  ],
  '`rule check` and `address analyze -` do it with no call': ['rules.check', 'addresses.find'],
  'It feeds a chart, whose figures `event histogram` or `rule coverage` gives': [
    'events.activity',
    'knowledge.summary',
  ],
  '`rule enable` and `disable` make the same change to many at once': ['rules.update'],
  'It tells a browser whether to follow the link that `backup download` reads': ['backups.get'],
};

const ROOT = fileURLToPath(new URL('../../../../', import.meta.url));
const sourcesIn = (...folders) =>
  globSync(
    folders.map((folder) => `${folder}/**/*.ts`),
    { cwd: ROOT, absolute: true, ignore: ['**/*.test.ts', '**/cli/console/**'] },
  ).map((file) => readFileSync(file, 'utf8').replace(/\/\*.*?\*\/|^ *\/\/[^\n]*/gms, ''));

const DECLARED = /^(export )?(?:async )?(?:function\*?|const|class) (\w+)/;

/** The top-level declarations of shared code. Listing a view runs none of its rows' actions. */
const declarations = sourcesIn('packages/api-client/src', 'apps/tui/src/sign-in').flatMap((file) =>
  file.split(/^(?=[a-z])/m).flatMap((text) => {
    const [, exported, name] = DECLARED.exec(text) ?? [];
    return name ? [{ name, file, exported, text: text.replace(/^ {2}actions:.*/ms, '') }] : [];
  }),
);

/** The calls that the commands' code names, or the shared code that it uses. */
function reachedEndpoints() {
  const reached = new Set(sourcesIn('apps/tui/src/cli').map((file) => ({ file, text: file })));
  for (const { file, text } of reached) {
    const words = new Set(text.match(/\w+/g));
    const imported = new Set(
      file
        .match(/^import .*?;$/gms)
        ?.join()
        .match(/\w+/g),
    );
    for (const each of declarations) {
      const isInScope = each.file === file || (each.exported && imported.has(each.name));
      if (isInScope && words.has(each.name)) reached.add(each);
    }
  }
  return new Set([...reached].flatMap(({ text }) => text.match(/(?<=\bapi\.)\w+\.\w+/g) ?? []));
}

const endpoints = Object.entries(api).flatMap(([resource, calls]) =>
  Object.keys(calls).map((call) => `${resource}.${call}`),
);
const excused = Object.values(WITHOUT_A_COMMAND)
  .flat()
  .flatMap((name) =>
    name.endsWith('*') ? endpoints.filter((each) => each.startsWith(name.slice(0, -1))) : name,
  );
const reached = reachedEndpoints();

it('has a command for each call of the API, or says why not', () => {
  expect(endpoints.filter((name) => !reached.has(name) && !excused.includes(name))).toEqual([]);
});

it('excuses no call that is gone, or that has a command', () => {
  expect(excused.filter((name) => reached.has(name) || !endpoints.includes(name))).toEqual([]);
});
