import { createHash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import {
  api,
  BUILT_IN_ANALYSER,
  type MalwareSummary,
  type Page,
  type PageQuery,
  type SandboxEnvironment,
} from '@parapet/core';
import { Database, type Records } from '../../platform/database/database';
import { pageInMemory } from '../../platform/database/page-in-memory';
import type { Scope } from '../../platform/database/scope';
import { Refusal } from '../../platform/http/refusal';
import { Clock } from '../../platform/time/clock';
import { AnalysisFigures } from '../samples/analysis-figures';
import type { Machine } from './cape-replies';
import { SandboxRow } from './sandbox.entity';

type Unused = Omit<SandboxEnvironment, 'lastUsed'>;

const BUILT_IN: Unused = {
  id: BUILT_IN_ANALYSER,
  sandboxId: null,
  name: 'Built-in analyser',
  status: 'running',
  note: 'Reads a file in a separate process, and never runs it',
  os: null,
  architecture: null,
  virtualMachine: null,
  capabilities: ['programs', 'documents', 'mail', 'archives', 'YARA', 'intelligence'],
  isolated: true,
};

/** Where a sample can be sent: one machine, or a sandbox that does not list its own. */
export interface Place {
  id: string;
  name: string;
  sandbox: SandboxRow;
  machine: Machine | null;
}

function placesOf(sandbox: SandboxRow): Place[] {
  const { id, name, machines } = sandbox;
  if (machines.length === 0) return [{ id, name, sandbox, machine: null }];
  return machines.map((machine) => ({
    id: `${id}-${createHash('sha256').update(machine.name).digest('hex').slice(0, 8)}`,
    name: `${name}: ${machine.name}`,
    sandbox,
    machine,
  }));
}

/** An idle machine is powered off, and CAPE starts it for a sample: so that is ready. */
function statusOf({ sandbox, machine }: Place): SandboxEnvironment['status'] {
  if (sandbox.lastError) return 'unreachable';
  if (!machine) return 'unknown';
  if (/error|abort|crash/i.test(machine.status ?? '')) return 'stopped';
  return machine.locked ? 'analyzing' : 'running';
}

function environmentOf(place: Place): Unused {
  const { id, name, sandbox, machine } = place;
  return {
    id,
    sandboxId: sandbox.id,
    name,
    status: statusOf(place),
    note: sandbox.lastError ?? sandbox.note,
    os: machine?.platform ?? null,
    architecture: machine?.arch ?? null,
    virtualMachine: machine?.label ?? null,
    capabilities: ['detonation', ...(machine?.tags ?? [])],
    isolated: null,
  };
}

@Injectable()
export class Environments {
  constructor(
    private readonly database: Database,
    private readonly figures: AnalysisFigures,
    private readonly clock: Clock,
  ) {}

  async list(scope: Scope, query: PageQuery): Promise<Page<SandboxEnvironment>> {
    const { list } = api.sandboxEnvironments.list;
    return pageInMemory(await this.all(scope), list, query, this.clock.now());
  }

  async summary(scope: Scope): Promise<MalwareSummary> {
    const all = await this.all(scope);
    const active = all.filter(({ status }) => status === 'running' || status === 'analyzing');
    return { sandboxes: all.length, active: active.length, ...(await this.figures.count(scope)) };
  }

  /** A sandbox's own id leaves the choice of machine to it. */
  async place(records: Records, id: string): Promise<Place> {
    const places = (await records.of(SandboxRow).find()).flatMap((sandbox) => [
      ...placesOf(sandbox),
      ...placesOf({ ...sandbox, machines: [] }),
    ]);
    const place = places.find((one) => one.id === id);
    if (place) return place;
    if (id !== BUILT_IN_ANALYSER) throw Refusal.notFound(`sandbox environment with the id ${id}`);
    const message = 'The built-in analyser never runs a sample. Choose a machine of a sandbox';
    throw Refusal.invalid({ environmentId: [message] });
  }

  private async all(scope: Scope): Promise<SandboxEnvironment[]> {
    const sandboxes = await this.database.read(scope).of(SandboxRow).find();
    const uses = await this.figures.uses(scope);
    return [BUILT_IN, ...sandboxes.flatMap(placesOf).map(environmentOf)].map((environment) => {
      const { lastUsed = null, isBusy = false } = uses.get(environment.id) ?? {};
      const status =
        isBusy && environment.status !== 'unreachable' ? 'analyzing' : environment.status;
      return { ...environment, status, lastUsed };
    });
  }
}
