import type { ApiClient, RowAction } from '@parapet/api-client';
import { createClient } from '@parapet/api-client/node';
import { readSignIns } from './credentials';
import { DEFAULT_SERVER } from './definition';
import { CommandError, EXIT } from './exit';
import { Output } from './output';
import { ask, canPrompt } from './prompt';

export interface GlobalOptions {
  server?: string;
  token?: string;
  org?: string;
  json?: boolean;
  yes?: boolean;
}

function parseServer(text: string): string {
  if (!/^https?:\/\//i.test(text) || !URL.canParse(text)) {
    throw new CommandError(`--server: "${text}" is not an address such as ${DEFAULT_SERVER}`);
  }
  const { origin, pathname } = new URL(text);
  return origin + pathname.replace(/\/+$/, '');
}

function parseToken(text: string | undefined): string | undefined {
  const token = text?.trim();
  if (token && /[^ -~]/.test(token)) {
    throw new CommandError('--token: a token is one line of letters, digits and punctuation');
  }
  return token;
}

/** Flags and variables first, then what `login` stored. A stored token goes only to its own server. */
function connect(options: GlobalOptions): ApiClient {
  const token = parseToken(options.token);
  const stored = options.server && token ? null : readSignIns();
  const server = parseServer(options.server || stored?.current || DEFAULT_SERVER);
  const signIn = token ? { token } : stored?.servers[server];
  return createClient({ server, ...signIn, ...(options.org && { organisation: options.org }) });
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
