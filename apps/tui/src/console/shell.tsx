import type { Identity } from '@parapet/core';
import { useQueryClient } from '@tanstack/react-query';
import { Box, useApp } from 'ink';
import { useMemo, useState, type ReactElement } from 'react';
import { SCREENS } from '../screens/screens';
import type { Line } from '../text/line';
import { ChoiceDialog, choiceHeight, type Choice } from '../ui/choice';
import { useKeys } from '../ui/keys/key-provider';
import { bind } from '../ui/keys/key-table';
import { Lines } from '../ui/lines';
import { ShellContext } from '../ui/shell-context';
import type { Size } from '../ui/space';
import { useBanners } from './banners';
import { Footer } from './footer';
import { Header } from './header';
import { Help } from './help';

const HEADER_AND_FOOTER = 2;

export function Shell({ identity, size }: { identity: Identity; size: Size }): ReactElement {
  const { exit } = useApp();
  const queries = useQueryClient();
  const [current, setCurrent] = useState(0);
  const [showsHelp, setShowsHelp] = useState(false);
  const [choice, choose] = useState<Choice | null>(null);
  const [notice, notify] = useState<Line | null>(null);
  const services = useMemo(() => ({ identity, choose, notify }), [identity]);
  const banners = useBanners(size.width);

  const step = (by: number): void => setCurrent((current + by + SCREENS.length) % SCREENS.length);
  useKeys([
    bind('screen', (key) => setCurrent(Number(key) <= SCREENS.length ? Number(key) - 1 : current)),
    bind('nextScreen', () => step(1)),
    bind('previousScreen', () => step(-1)),
    bind('refresh', () => void queries.invalidateQueries()),
    bind('help', () => setShowsHelp(true)),
    bind('quit', () => exit()),
  ]);

  const taken = HEADER_AND_FOOTER + banners.length + (choice ? choiceHeight(choice, size) : 0);
  const body = { width: size.width, height: size.height - taken };
  const { Screen } = SCREENS[current] ?? SCREENS[0];
  return (
    <ShellContext value={services}>
      <Header current={current} identity={identity} width={size.width} />
      <Lines lines={banners} />
      <Box {...body} display={showsHelp ? 'none' : 'flex'} flexDirection="column" overflow="hidden">
        <Screen size={body} />
      </Box>
      {showsHelp && <Help size={body} onClose={() => setShowsHelp(false)} />}
      {choice && <ChoiceDialog choice={choice} size={size} onClose={() => choose(null)} />}
      <Footer notice={notice} width={size.width} />
    </ShellContext>
  );
}
