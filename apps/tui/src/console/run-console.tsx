import { render } from 'ink';
import type { Writable } from 'node:stream';
import type { ReactElement } from 'react';
import { Console, type ConsoleProps } from './console';
import { FullScreen } from './full-screen';

/** Resolves when the user quits, with the terminal as it was found. */
export async function runConsole(props: Omit<ConsoleProps, 'size'>): Promise<void> {
  const screen = new FullScreen(process.stdout);
  process.once('exit', () => screen.leave());

  const view = (): ReactElement => <Console {...props} size={screen.size} />;
  // `debug` has Ink write each frame whole and plain, which is what FullScreen takes.
  const app = render(view(), { stdout: screen as Writable as NodeJS.WriteStream, debug: true });
  const resize = (): void => {
    screen.forget();
    app.rerender(view());
  };
  process.stdout.on('resize', resize);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => app.unmount());
  try {
    await app.waitUntilExit();
  } finally {
    process.stdout.off('resize', resize);
    screen.leave();
  }
}
