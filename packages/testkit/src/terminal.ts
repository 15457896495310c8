import { spawn } from '@lydell/node-pty';
// oxlint-disable-next-line import/default -- Node loads its CommonJS build, which has one.
import unicode from '@xterm/addon-unicode11';
import xterm, { type Terminal } from '@xterm/headless';
import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { isolatedHome, PROGRAM, type CliOptions } from './program';

const POLL_MS = 20;
const PATIENCE_MS = 20_000;

/** The terminal of whoever runs the tests must not decide what is drawn. */
const PLAIN_TERMINAL = {
  TERM: 'xterm-256color',
  LC_ALL: 'C.UTF-8',
  ...Object.fromEntries(
    'CI COLORTERM EDITOR FORCE_COLOR NO_COLOR SSH_CONNECTION SSH_TTY TMUX VISUAL'
      .split(' ')
      .map((name) => [name, undefined]),
  ),
};

export interface TerminalOptions extends Pick<CliOptions, 'env' | 'cwd'> {
  columns?: number;
  rows?: number;
}

export interface PseudoTerminal {
  pid: number;
  /** For colours, modes, the cursor, and whether the alternate screen is up. */
  emulator: Terminal;
  /** What a user would see. */
  screen(): string;
  /** All that the program has written. */
  written(): string;
  press(keys: string): void;
  resize(columns: number, rows: number): void;
  /** Waits until the screen matches, and fails with the screen if it never does. */
  shows(wanted: string | RegExp): Promise<void>;
  /** Resolves once the program has ended and all that it wrote is on the screen. */
  ended: Promise<{ exitCode: number; signal?: number }>;
  /** Ends the program if it still runs. */
  close(): Promise<void>;
}

function screenOf({ buffer: { active }, rows }: Terminal): string {
  const lineAt = (row: number): string =>
    active.getLine(active.baseY + row)?.translateToString(true) ?? '';
  return Array.from({ length: rows }, (_, row) => lineAt(row)).join('\n');
}

/** Runs any program in a real pseudo-terminal, with an emulator at the other end. */
export function runInTerminal(
  file: string,
  args: string[],
  { env, cwd, columns = 80, rows = 24 }: TerminalOptions = {},
): PseudoTerminal {
  const emulator = new xterm.Terminal({ cols: columns, rows, allowProposedApi: true });
  emulator.loadAddon(new unicode.Unicode11Addon());
  emulator.unicode.activeVersion = '11';

  const { home, variables } = isolatedHome();
  const set = Object.entries({ ...variables, ...PLAIN_TERMINAL, ...env }).filter(
    ([, value]) => value !== undefined,
  );
  const child = spawn(file, args, { cols: columns, rows, cwd, env: Object.fromEntries(set) });
  let written = '';
  let isRunning = true;
  child.onData((text) => {
    written += text;
    emulator.write(text);
  });
  const ended: PseudoTerminal['ended'] = new Promise((resolve) =>
    child.onExit((outcome) => {
      isRunning = false;
      rmSync(home, { recursive: true, force: true });
      emulator.write('', () => resolve(outcome));
    }),
  );

  const screen = (): string => screenOf(emulator);
  return {
    pid: child.pid,
    emulator,
    screen,
    ended,
    written: () => written,
    press: (keys) => child.write(keys),
    resize(...size) {
      emulator.resize(...size);
      child.resize(...size);
    },
    async shows(wanted) {
      const deadline = Date.now() + PATIENCE_MS;
      while (typeof wanted === 'string' ? !screen().includes(wanted) : !wanted.test(screen())) {
        if (Date.now() > deadline) throw new Error(`Never showed ${String(wanted)}:\n${screen()}`);
        await sleep(POLL_MS);
      }
    },
    async close() {
      if (isRunning) child.kill('SIGKILL');
      await ended;
    },
  };
}

/** The built program in a pseudo-terminal. A test closes it with `onTestFinished`. */
export function programInTerminal(args: string[], options?: TerminalOptions): PseudoTerminal {
  return runInTerminal(process.execPath, [PROGRAM, ...args], options);
}
