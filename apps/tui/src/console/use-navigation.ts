import type { Identity } from '@parapet/core';
import { useCallback, useMemo } from 'react';
import { HOME, sectionsFor, type Section } from '../screens/screens';
import { span } from '../text/line';
import { bind, type Binding } from '../ui/keys/key-table';
import type { NamedView } from '../ui/named-view';
import type { ShellServices } from '../ui/shell-context';
import type { Visit } from '../ui/visit';
import { findNamed } from './match-names';
import { useTrail } from './use-trail';

export interface Start {
  view: NamedView;
  filter: string;
}

export interface Navigation {
  sections: Section[];
  views: NamedView[];
  /** Oldest first, without the current one. */
  earlier: Visit[];
  current: Visit;
  goTo: ShellServices['goTo'];
  keys: Binding[];
}

const AT_HOME: Visit = { id: -1, view: HOME, filter: '', hasWayBack: false };

function around<One>(all: readonly One[], from: One | undefined, by: number): One | undefined {
  return all.at((all.findIndex((one) => one === from) + by) % all.length);
}

/** Where the user is, how they came there, and the keys that lead elsewhere. */
export function useNavigation(
  identity: Identity,
  notify: ShellServices['notify'],
  start: Start = AT_HOME,
): Navigation {
  const sections = useMemo(() => sectionsFor(identity), [identity]);
  const views = useMemo(() => sections.flatMap((section) => section.views), [sections]);
  const [trail, { push, restart, back }] = useTrail(start);
  // A role can be lowered while the console is open.
  const earlier = trail.filter(({ view }) => views.includes(view));
  const current = earlier.pop() ?? AT_HOME;

  const goTo = useCallback<ShellServices['goTo']>(
    (name, { filter } = {}) => {
      const view = findNamed(views, name);
      if (view) push(view, filter);
      else notify([span(`Your role has no view called ${name}`, { tone: 'critical' })]);
    },
    [views, push, notify],
  );

  const section = sections.find((one) => one.views.includes(current.view));
  const siblings = section?.views ?? [];
  const show = (view: NamedView | undefined): void => view && restart(view);
  const enter = (one: Section | undefined): void => show(one?.views[0]);
  const keys = [
    bind('section', (pressed) => enter(sections.find(({ key }) => key === pressed))),
    bind('nextSection', () => enter(around(sections, section, 1))),
    bind('previousSection', () => enter(around(sections, section, -1))),
    ...(siblings.length > 1
      ? [
          bind('nextView', () => show(around(siblings, current.view, 1))),
          bind('previousView', () => show(around(siblings, current.view, -1))),
        ]
      : []),
    ...(earlier.length > 0 ? [bind('back', back)] : []),
  ];
  return { sections, views, earlier, current, goTo, keys };
}
