import type { ApiClient, RowAction } from '@parapet/api-client';
import { CommandError, EXIT } from './exit';
import { Output } from './output';
import { ask, canPrompt } from './prompt';
import { connect, type Connection } from './servers';

export interface GlobalOptions extends Connection {
  json?: boolean;
  ascii?: boolean;
  yes?: boolean;
}

/** What every action is handed. */
export class Context {
  readonly output: Output;
  private connected?: ApiClient;

  constructor(readonly options: GlobalOptions) {
    this.output = new Output(options.json ?? false);
  }

  get client(): ApiClient {
    return (this.connected ??= connect(this.options));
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
