import type { TerminalServices } from '../ui/terminal-context';
import { FullScreen } from './full-screen';
import { Keyboard } from './keyboard';

interface TerminalEvents {
  /** The size may have changed. */
  onResize: () => void;
  onQuit: () => void;
}

/** The process's terminal for as long as the console has it: it is always given back as it was. */
export class Terminal implements TerminalServices {
  readonly screen = new FullScreen(process.stdout);
  readonly keyboard: Keyboard;
  private state: 'ours' | 'lent' | 'closed' = 'ours';

  constructor(private readonly events: TerminalEvents) {
    this.keyboard = new Keyboard(process.stdin, {
      interrupt: events.onQuit,
      redraw: () => this.redraw(),
      // The whole job, as the terminal itself would do: a wrapper such as npx must stop too.
      suspend: () => this.suspend(0),
      typed: () => this.screen.expectAnswer(),
    });
    this.screen.enter();
    this.keyboard.listen();
    this.followSignals();
  }

  readonly send = (sequence: string): void => {
    if (this.state === 'ours') process.stdout.write(sequence);
  };

  readonly lend = async <Result>(work: () => Promise<Result>): Promise<Result> => {
    if (this.state !== 'ours') throw new Error('Another program has the terminal');
    this.release();
    this.state = 'lent';
    try {
      return await work();
    } finally {
      if (this.state === 'lent') this.state = 'ours';
      this.take();
    }
  };

  readonly close = (): void => {
    this.release();
    this.state = 'closed';
  };

  private followSignals(): void {
    const { onQuit } = this.events;
    process.stdout.on('resize', () => this.redraw());
    // A terminal that has hung up fails every call, and nobody is left to tell.
    for (const stream of [process.stdin, process.stdout]) stream.on('error', onQuit);
    process.on('SIGTERM', onQuit).on('SIGHUP', onQuit);
    // While the terminal is lent, Ctrl-C and Ctrl-\ are meant for the other program.
    for (const signal of ['SIGINT', 'SIGQUIT']) {
      process.on(signal, () => this.state === 'lent' || onQuit());
    }
    process.on('SIGTSTP', this.onStopSignal).on('SIGCONT', () => this.take());
    // Before Node prints a crash, which would vanish with the alternate screen.
    process.on('uncaughtExceptionMonitor', this.close).on('exit', this.close);
  }

  private readonly onStopSignal = (): void => this.suspend(process.pid);

  private suspend(pid: number): void {
    if (process.platform === 'win32') return;
    this.release();
    // With no listener the signal stops the process, and the call returns after `fg`.
    process.off('SIGTSTP', this.onStopSignal).kill(pid, 'SIGTSTP');
    process.on('SIGTSTP', this.onStopSignal);
    this.take();
  }

  private release(): void {
    if (this.state !== 'ours') return;
    this.screen.leave();
    this.keyboard.release();
  }

  private take(): void {
    if (this.state !== 'ours') return;
    this.keyboard.listen();
    this.screen.enter();
    this.redraw();
    // A stopped process is not told of a resize; this has Node ask.
    if (process.platform !== 'win32') process.kill(process.pid, 'SIGWINCH');
  }

  private redraw(): void {
    this.screen.forget();
    this.events.onResize();
    this.screen.show();
  }
}
