import { ADMIN_TOKEN } from '@parapet/testkit/program';
import {
  programInTerminal,
  runInTerminal,
  type PseudoTerminal,
  type TerminalOptions,
} from '@parapet/testkit/terminal';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'rolldown';
import { programBundle } from '../../scripts/bundle';
import { startBusyServer, type BusyServer } from './busy-server';

const PATIENCE_MS = 60_000;

export interface Stage {
  server: BusyServer;
  console(view: string, options?: TerminalOptions): PseudoTerminal;
  bareInk(what: 'hello' | 'list'): PseudoTerminal;
}

/** Both programs are bundled, the peer with Ink as it comes, and run in a real pseudo-terminal. */
export async function onStage<Result>(work: (stage: Stage) => Promise<Result>): Promise<Result> {
  const dir = mkdtempSync(join(tmpdir(), 'parapet-bare-ink-'));
  const output = { ...programBundle.output, dir, entryFileNames: '[name].mjs' };
  await build({ ...programBundle, input: 'bench/terminal/bare-ink.tsx', plugins: [], output });
  const server = await startBusyServer();
  const opened: PseudoTerminal[] = [];
  const keep = (terminal: PseudoTerminal): PseudoTerminal => {
    opened.push(terminal);
    return terminal;
  };
  const env = { PARAPET_SERVER: server.url, PARAPET_TOKEN: ADMIN_TOKEN };
  try {
    return await work({
      server,
      console: (view, options) => keep(programInTerminal(['console', view], { ...options, env })),
      bareInk: (what) => keep(runInTerminal(process.execPath, [join(dir, 'bare-ink.mjs'), what])),
    });
  } finally {
    await Promise.all(opened.map((terminal) => terminal.close()));
    await server.stop();
    rmSync(dir, { recursive: true });
  }
}

/** Resolves the moment that the screen matches; `shows` polls, which is too coarse for timing. */
export function drawn(terminal: PseudoTerminal, wanted: RegExp): Promise<void> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(
      () => reject(new Error(`Never showed ${wanted}:\n${terminal.screen()}`)),
      PATIENCE_MS,
    );
    const look = (): void => {
      if (!wanted.test(terminal.screen())) return;
      clearTimeout(timer);
      listening.dispose();
      resolve();
    };
    const listening = terminal.emulator.onWriteParsed(look);
    look();
  });
}

export function answered(terminal: PseudoTerminal, keys: string, wanted: RegExp): Promise<void> {
  terminal.press(keys);
  return drawn(terminal, wanted);
}
