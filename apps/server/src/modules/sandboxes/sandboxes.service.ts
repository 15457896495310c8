import { Injectable } from '@nestjs/common';
import {
  api,
  BUILT_IN_ANALYSER,
  MINUTE,
  type NewSandbox,
  type Page,
  type PageQuery,
  type Sandbox,
} from '@parapet/core';
import { LessThan } from 'typeorm';
import { Audit } from '../../platform/audit/audit';
import { InstallKey } from '../../platform/config/install-key';
import { Database, type Transaction } from '../../platform/database/database';
import { organisationScope, SYSTEM_SCOPE, type Scope } from '../../platform/database/scope';
import { Refusal } from '../../platform/http/refusal';
import { LiveBus } from '../../platform/live/live-bus';
import { Clock } from '../../platform/time/clock';
import { Routines } from '../../platform/time/routines';
import { Cape, CapeFailure, TOKEN_PURPOSE } from './cape';
import { Detonations } from './detonations';
import { SandboxRow } from './sandbox.entity';

// With tokens, CAPE allows five requests a minute, which samples need more.
const ASKED_EVERY = 5 * MINUTE;

const present = (row: SandboxRow): Sandbox => ({ ...row, hasToken: row.sealedToken !== null });

/** People give the address of the site or of its API. */
function siteOf(written: string): string {
  const { origin, pathname, username, password } = new URL(written);
  if (username || password)
    throw Refusal.invalid({ url: ['The address may hold no name or password. Give a token'] });
  return origin + pathname.replace(/\/+$/, '').replace(/\/apiv2$/, '');
}

@Injectable()
export class SandboxesService {
  constructor(
    private readonly database: Database,
    private readonly cape: Cape,
    private readonly detonations: Detonations,
    private readonly key: InstallKey,
    private readonly audit: Audit,
    private readonly live: LiveBus,
    private readonly clock: Clock,
    routines: Routines,
  ) {
    routines.every('sandboxes', MINUTE, (signal) => this.askThoseDue(signal));
  }

  async list(scope: Scope, query: PageQuery): Promise<Page<Sandbox>> {
    const page = await this.database.read(scope).of(SandboxRow).page(api.sandboxes.list, query);
    return { ...page, items: page.items.map(present) };
  }

  /** One that does not answer is added all the same, with its error. */
  async create(scope: Scope, { name, url, token }: NewSandbox): Promise<Sandbox> {
    if (token && /[^!-~]/.test(token))
      throw Refusal.invalid({
        token: ['The token holds a space, or a character that cannot be sent'],
      });
    const row = await this.database.write(scope, async (tx) => {
      const table = tx.of(SandboxRow);
      const taken = `There is already a sandbox called ${name}`;
      if (name === BUILT_IN_ANALYSER || (await table.count({ name })) > 0)
        throw Refusal.conflict(taken, { name: [taken] });
      const added = await table.insert({
        name,
        url: siteOf(url),
        sealedToken: token ? this.key.seal(TOKEN_PURPOSE, token) : null,
        machines: [],
        note: null,
        askedAt: this.clock.iso(),
        lastAnswerAt: null,
        lastError: null,
      });
      await this.record(tx, 'sandbox.create', added);
      return added;
    });
    return this.ask(row);
  }

  async refresh(scope: Scope, id: string): Promise<Sandbox> {
    const row = await this.database.write(scope, async (tx) => {
      const found = await tx.of(SandboxRow).get(id, 'sandbox');
      await this.record(tx, 'sandbox.refresh', found);
      return found;
    });
    return this.ask(row);
  }

  remove(scope: Scope, id: string): Promise<void> {
    return this.database.write(scope, async (tx) => {
      const row = await tx.of(SandboxRow).get(id, 'sandbox');
      await this.detonations.abandon(tx.within(organisationScope(row.organisationId)), row);
      await tx.of(SandboxRow).delete({ id });
      await this.record(tx, 'sandbox.delete', row);
    });
  }

  async askThoseDue(signal?: AbortSignal): Promise<void> {
    const table = this.database.read(SYSTEM_SCOPE).of(SandboxRow);
    for (const row of await table.find({ askedAt: LessThan(this.clock.iso(-ASKED_EVERY)) }))
      await this.ask(row, signal);
  }

  private async ask(row: SandboxRow, signal?: AbortSignal): Promise<Sandbox> {
    const changes = { ...(await this.stateOf(row, signal)), askedAt: this.clock.iso() };
    await this.database.write(organisationScope(row.organisationId), async (tx) => {
      await tx.of(SandboxRow).updateRow(row, changes);
      this.announce(tx, row);
    });
    return present({ ...row, ...changes });
  }

  private async stateOf(row: SandboxRow, signal?: AbortSignal): Promise<Partial<SandboxRow>> {
    const answered = { lastAnswerAt: this.clock.iso(), lastError: null };
    try {
      const machines = await this.cape.machines(row, signal);
      return { ...answered, machines, note: machines.length > 0 ? null : 'CAPE lists no machine' };
    } catch (error) {
      if (!(error instanceof CapeFailure)) throw error;
      const { trouble, message } = error;
      if (trouble === 'busy')
        return { ...answered, ...(row.machines.length === 0 && { note: message }) };
      // The list is off by default, and samples are taken all the same.
      if (trouble === 'declined') return { ...answered, machines: [], note: message };
      return { lastError: message };
    }
  }

  private async record(tx: Transaction, action: string, row: SandboxRow): Promise<void> {
    await this.audit.record(tx, action, row, { url: row.url });
    this.announce(tx, row);
  }

  private announce(tx: Transaction, row: SandboxRow): void {
    this.live.changed(tx, ['sandboxes', 'sandboxEnvironments'], row);
  }
}
