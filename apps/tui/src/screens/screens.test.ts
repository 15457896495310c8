import * as apiClient from '@parapet/api-client';
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { startAt } from '../cli/console/start';
import { matchNames } from '../console/match-names';
import { KEYS } from '../ui/keys/key-table';
import { VIEWS } from './screens';

const read = (path) => readFileSync(new URL(`../../../../${path}`, import.meta.url), 'utf8');
const LISTS = Object.entries<any>(apiClient).filter(([, view]) => view?.endpoint && view.columns);
const PAGES = new Map(
  [
    ...read('apps/web/src/app/routes.ts').matchAll(/path: '(\S+)',\n[^}]*?import\('..\/(\S+)'\)/g),
  ].map(([, path, file]) => [path, file]),
);

it('has a place for every list that the web console can draw', () => {
  const placed = new Set(VIEWS.flatMap(({ list, holds = [] }) => [list, ...holds]));
  expect(LISTS.length).toBeGreaterThan(50);
  expect(LISTS.filter(([, view]) => !placed.has(view)).map(([name]) => name)).toEqual([]);
});

it("stands for every page of the web console's sidebar, but those that are not lists", () => {
  const opened = new Set(VIEWS.map(({ web }) => web.split('?')[0]));
  expect([...PAGES.keys()].filter((path) => !opened.has(path))).toEqual(['/test', '/account']);
});

it('opens only pages and tabs that the web console has', () => {
  const lost = VIEWS.filter(({ web }) => {
    const { pathname, searchParams } = new URL(web, 'http://localhost');
    const [page, tab] = [PAGES.get(pathname), searchParams.get('tab')];
    return !page || (tab && !read(`apps/web/src/${page}.tsx`).includes(`id: '${tab}'`));
  });
  expect(lost.map(({ web }) => web)).toEqual([]);
});

it('gives each name and alias to one view, and the manual names every view', () => {
  const names = [
    'org',
    'server',
    'ctx',
    ...VIEWS.flatMap(({ name, aliases = [] }) => [name, ...aliases]),
  ];
  expect(names).toEqual([...new Set(names)]);
  const manual = read('docs/terminal.md');
  expect(VIEWS.map(({ name }) => name).filter((name) => !manual.includes(`\`${name}\``))).toEqual(
    [],
  );
});

it('leaves the keys of every list to no row action', () => {
  const { filter, sort, mark, copy, web } = KEYS;
  const everywhere = Object.values(KEYS).filter(({ group }) => ['Console', 'Move'].includes(group));
  const reserved = new Set<string>(
    [...everywhere, filter, sort, mark, copy, web].flatMap(({ keys }) => keys),
  );
  const actions = [
    ...LISTS.flatMap(([, view]) => view.actions ?? []),
    ...apiClient.commandsFor({ filter: { q: '*' }, count: 2 }),
  ];
  expect(actions.filter(({ key }) => reserved.has(key))).toEqual([]);
});

it.each([
  ['al', 'alerts'],
  ['IOC', 'indicators'],
  ['pcap', 'captures'],
  ['supr', 'suppressions'],
  ['stpg', 'status-pages'],
  ['firewall', 'blocklists'],
])('takes %s for %s', (typed, name) => {
  expect(matchNames(VIEWS, typed)[0].name).toBe(name);
});

it('starts at a view by its alias, and suggests one for a typo', () => {
  expect(startAt('sites', 'shop')).toMatchObject({ view: { name: 'websites' }, filter: 'shop' });
  expect(() => startAt('alrets')).toThrow('No view is called "alrets". Did you mean alerts?');
});
