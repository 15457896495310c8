import type { ApiClient, RowAction } from '@parapet/api-client';
import { CommandError, EXIT } from './exit';
import { Output, type Format } from './output';
import { ask, canPrompt } from './prompt';
import { connect, type Connection } from './servers';
import { versionWarning } from '../versions';

export interface GlobalOptions extends Connection, Format {
  ascii?: boolean;
  yes?: boolean;
}

/** What every action is handed. */
export class Context {
  private connected?: ApiClient;
  private serverVersion?: string;

  constructor(
    readonly options: GlobalOptions,
    readonly output = new Output(options),
    private readonly origin?: Context,
  ) {}

  get client(): ApiClient {
    return (this.connected ??=
      this.origin?.client ??
      connect(this.options).with({ onVersion: (version) => this.compareVersions(version) }));
  }

  /** The same server and sign-in, with the output going elsewhere. */
  writingTo(output: Output): Context {
    return new Context(this.options, output, this);
  }

  private compareVersions(server: string): void {
    const warning = server !== this.serverVersion && versionWarning(server);
    this.serverVersion = server;
    if (warning) this.output.warn(`${warning} Until then, an option may be refused or ignored.`);
  }

  /** Runs one of a list's actions as the consoles do, asking first where it says to. */
  async perform<Item>(action: RowAction<Item>, item: Item): Promise<void> {
    if (action.confirm) await this.confirm(action.confirm(item));
    this.output.done(await action.run(this.client, item));
    this.output.result(item);
  }

  async confirm(question: string): Promise<void> {
    if (this.options.yes) return;
    if (!canPrompt()) throw new CommandError(`${question} Add --yes to confirm.`);
    const answer = await ask(`${question} [y/N] `);
    if (!/^y(es)?$/i.test(answer.trim())) throw new CommandError('Nothing changed', EXIT.failed);
  }
}
