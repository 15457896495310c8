import { useClient } from '@parapet/api-client/react';
import { messageOf } from '@parapet/core';
import { span } from '../text/line';
import { bind, type Binding } from './keys/key-table';
import type { NamedView } from './named-view';
import { useShell } from './shell-context';
import { useCopy } from './use-copy';
import type { ListQuery } from './use-list';
import { useVisit } from './visit';

/** The web console keeps a list's filter, order and choices in URL parameters of the same names. */
function webAddress(server: string, { web, webPrefix = '' }: NamedView, query: ListQuery): string {
  const url = new URL(server + web);
  for (const [name, value] of Object.entries(query))
    if (value) url.searchParams.set(webPrefix + name, value);
  return url.href;
}

/** Over SSH a browser would open on the wrong machine, if at all. */
function hasBrowser({ env, platform }: NodeJS.Process): boolean {
  if (env.BROWSER) return true;
  if (env.SSH_CONNECTION || env.SSH_TTY) return false;
  return platform !== 'linux' || Boolean(env.DISPLAY || env.WAYLAND_DISPLAY || env.WSL_DISTRO_NAME);
}

async function openBrowser(address: string): Promise<void> {
  const { default: open } = await import('open');
  const { BROWSER: name } = process.env;
  await open(address, name ? { app: { name } } : {});
}

/** The key that shows the same view in the web console. */
export function useWebKey(query: ListQuery = {}): Binding {
  const { choose, notify } = useShell();
  const { server } = useClient();
  const { view } = useVisit();
  const copy = useCopy();
  const show = (address: string, title: string): void => {
    copy(address, 'the address');
    choose({ title, question: address, options: [{ label: 'Close' }] });
  };
  return bind('web', () => {
    const address = webAddress(server, view, query);
    if (!hasBrowser(process)) return show(address, 'Open this in your browser');
    openBrowser(address).then(
      () => notify([span(`Opening ${address}`)]),
      (error: unknown) => show(address, `No browser started: ${messageOf(error)}`),
    );
  });
}
