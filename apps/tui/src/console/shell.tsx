import type { ApiClient } from '@parapet/api-client';
import { SECOND, type Identity } from '@parapet/core';
import { useQueryClient } from '@tanstack/react-query';
import { Box, useApp } from 'ink';
import { useEffect, useMemo, useState, type ReactElement } from 'react';
import { useImport } from '../screens/import/use-import';
import type { Line } from '../text/line';
import { ChoiceDialog, choiceHeight, type Choice } from '../ui/choice';
import { FormDialog } from '../ui/form';
import type { FormSpec } from '../ui/form-fields';
import { useKeys } from '../ui/keys/key-provider';
import { bind } from '../ui/keys/key-table';
import { Lines } from '../ui/lines';
import { ShellContext } from '../ui/shell-context';
import type { Size } from '../ui/space';
import { CrumbContext } from '../ui/visit';
import { useBanners } from './banners';
import { Footer } from './footer';
import { Header, HEADER_HEIGHT } from './header';
import { Help } from './help';
import { Jump } from './jump';
import { useNavigation, type Start } from './use-navigation';
import { useSwitching, type Servers } from './use-switching';
import { VisitScreen } from './visit-screen';

const HEADER_AND_FOOTER = HEADER_HEIGHT + 1;
const NOTICE_MS = 5 * SECOND;

interface ShellProps {
  identity: Identity;
  size: Size;
  /** The footer's first notice. */
  greeting: Line | null;
  start: Start | undefined;
  servers: Servers | undefined;
  /** Another organisation or server, and the view to go on with there. */
  onSwitch: (client: ApiClient, start: Start) => void;
}

export function Shell(props: ShellProps): ReactElement {
  const { identity, size, greeting, start, servers } = props;
  const { exit } = useApp();
  const queries = useQueryClient();
  const [overlay, setOverlay] = useState<'help' | 'jump' | null>(null);
  const [crumb, setCrumb] = useState<string | null>(null);
  const [choice, choose] = useState<Choice | null>(null);
  const [form, fill] = useState<FormSpec | null>(null);
  const [notice, notify] = useState(greeting);
  const [greeted, setGreeted] = useState(greeting);
  if (greeting !== greeted) {
    setGreeted(greeting);
    notify(greeting);
  }
  const navigation = useNavigation(identity, notify, start);
  const { sections, views, earlier, current, goTo } = navigation;
  const services = useMemo(() => ({ identity, goTo, choose, fill, notify }), [identity, goTo]);
  const switches = useSwitching({
    identity,
    servers,
    choose,
    notify,
    onSwitch: (client) => props.onSwitch(client, { view: current.view, filter: '' }),
  });
  const importing = useImport(services, size.width);
  const banners = [...useBanners(size.width), ...importing.lines];
  useEffect(() => {
    const timer = setTimeout(() => notify(null), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice]);

  useKeys(navigation.keys, { fallback: true });
  useKeys([
    bind('jump', () => setOverlay('jump')),
    bind('refresh', () => void queries.invalidateQueries()),
    ...importing.keys,
    bind('help', () => setOverlay('help')),
    bind('quit', () => exit()),
  ]);

  // A form that was given up while it saved must not close the next one.
  const closeForm = (): void => fill((open) => (open === form ? null : open));
  const taken = HEADER_AND_FOOTER + banners.length + (choice ? choiceHeight(choice, size) : 0);
  const body = { width: size.width, height: size.height - taken };
  const trail = [...earlier, current];
  const destinations = views.map((view) => ({
    ...view,
    go: (filter: string) => goTo(view.name, { filter }),
  }));
  return (
    <ShellContext value={services}>
      <Header
        sections={sections}
        current={current.view}
        crumbs={[...trail.map(({ view }) => view.name), ...(crumb ? [crumb] : [])]}
        identity={identity}
        width={size.width}
      />
      <Lines lines={banners} />
      <Box
        {...body}
        display={overlay || form ? 'none' : 'flex'}
        flexDirection="column"
        overflow="hidden"
      >
        <CrumbContext value={setCrumb}>
          {trail.map((visit) => (
            <VisitScreen key={visit.id} visit={visit} isShown={visit === current} size={body} />
          ))}
        </CrumbContext>
      </Box>
      {overlay === 'help' && <Help size={body} onClose={() => setOverlay(null)} />}
      {overlay === 'jump' && (
        <Jump
          destinations={[...destinations, ...switches]}
          size={body}
          onClose={() => setOverlay(null)}
        />
      )}
      {form && <FormDialog form={form} size={body} onClose={closeForm} />}
      {choice && <ChoiceDialog choice={choice} size={size} onClose={() => choose(null)} />}
      <Footer notice={notice} width={size.width} />
    </ShellContext>
  );
}
