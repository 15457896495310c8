import { SECOND, type Identity } from '@parapet/core';
import { useQueryClient } from '@tanstack/react-query';
import { Box, useApp } from 'ink';
import { useEffect, useMemo, useState, type ReactElement } from 'react';
import { screensFor } from '../screens/screens';
import type { Line } from '../text/line';
import { ChoiceDialog, choiceHeight, type Choice } from '../ui/choice';
import { FormDialog } from '../ui/form';
import type { FormSpec } from '../ui/form-fields';
import { useKeys } from '../ui/keys/key-provider';
import { bind, SCREEN_KEYS } from '../ui/keys/key-table';
import { Lines } from '../ui/lines';
import { ShellContext } from '../ui/shell-context';
import type { Size } from '../ui/space';
import { useBanners } from './banners';
import { Footer } from './footer';
import { Header } from './header';
import { Help } from './help';

const HEADER_AND_FOOTER = 2;
const NOTICE_MS = 5 * SECOND;

interface ShellProps {
  identity: Identity;
  size: Size;
  /** The footer's first notice. */
  greeting: Line | null;
}

export function Shell({ identity, size, greeting }: ShellProps): ReactElement {
  const { exit } = useApp();
  const queries = useQueryClient();
  const [chosen, setCurrent] = useState(0);
  const [showsHelp, setShowsHelp] = useState(false);
  const [choice, choose] = useState<Choice | null>(null);
  const [form, fill] = useState<FormSpec | null>(null);
  const [notice, notify] = useState(greeting);
  const [greeted, setGreeted] = useState(greeting);
  if (greeting !== greeted) {
    setGreeted(greeting);
    notify(greeting);
  }
  const services = useMemo(() => ({ identity, choose, fill, notify }), [identity]);
  const banners = useBanners(size.width);
  useEffect(() => {
    const timer = setTimeout(() => notify(null), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice]);

  const screens = screensFor(identity);
  // A role can be lowered while the console is open.
  const current = chosen < screens.length ? chosen : 0;
  const step = (by: number): void => setCurrent((current + by + screens.length) % screens.length);
  useKeys([
    bind('screen', (key) => {
      const index = SCREEN_KEYS.indexOf(key);
      if (index < screens.length) setCurrent(index);
    }),
    bind('nextScreen', () => step(1)),
    bind('previousScreen', () => step(-1)),
    bind('refresh', () => void queries.invalidateQueries()),
    bind('help', () => setShowsHelp(true)),
    bind('quit', () => exit()),
  ]);

  const taken = HEADER_AND_FOOTER + banners.length + (choice ? choiceHeight(choice, size) : 0);
  const body = { width: size.width, height: size.height - taken };
  const Screen = screens[current]?.Screen;
  return (
    <ShellContext value={services}>
      <Header
        titles={screens.map(({ title }) => title)}
        current={current}
        identity={identity}
        width={size.width}
      />
      <Lines lines={banners} />
      <Box
        {...body}
        display={showsHelp || form ? 'none' : 'flex'}
        flexDirection="column"
        overflow="hidden"
      >
        {Screen && <Screen size={body} />}
      </Box>
      {showsHelp && <Help size={body} onClose={() => setShowsHelp(false)} />}
      {form && <FormDialog form={form} size={body} onClose={() => fill(null)} />}
      {choice && <ChoiceDialog choice={choice} size={size} onClose={() => choose(null)} />}
      <Footer notice={notice} width={size.width} />
    </ShellContext>
  );
}
