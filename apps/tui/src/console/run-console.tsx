import { render } from 'ink';
import type { Duplex, Writable } from 'node:stream';
import type { ReactElement } from 'react';
import { TerminalContext } from '../ui/terminal-context';
import { Console, type ConsoleProps } from './console';
import { Terminal } from './terminal';

/** Resolves when the user quits, with the terminal as it was found. */
export async function runConsole(props: Omit<ConsoleProps, 'size'>): Promise<void> {
  const terminal = new Terminal({
    onResize: () => app.rerender(view()),
    onQuit: () => app.unmount(),
  });
  const view = (): ReactElement => (
    <TerminalContext value={terminal}>
      <Console {...props} size={terminal.screen.size} />
    </TerminalContext>
  );
  const app = render(view(), {
    stdout: terminal.screen as Writable as NodeJS.WriteStream,
    stdin: terminal.keyboard as Duplex as NodeJS.ReadStream,
    // This has Ink write each frame whole and plain, which is what FullScreen takes.
    debug: true,
  });
  try {
    await app.waitUntilExit();
  } finally {
    terminal.close();
  }
}
