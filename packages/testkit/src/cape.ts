import { createHash } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { capeReportOf } from '@parapet/engines/making-reports';
import { startWebTarget, type Reply, type SeenRequest } from './web-target';

export interface CapeTask {
  name: string;
  bytes: Buffer;
  machine: string | null;
  status: string;
  report: object;
}

/** Stands in for CAPE on loopback. It runs nothing: a task has whatever the test gives it. */
export interface CapeStandIn {
  url: string;
  /** Null when the list is off, as it is in a fresh CAPE. */
  machines: object[] | null;
  /** The task with the id N is at N - 1. */
  tasks: CapeTask[];
  /** What a new task starts as. */
  firstStatus: string;
  requests: SeenRequest[];
  /** What it returns is sent in place of the answer. */
  intercept?: (path: string) => Reply | undefined;
  stop(): Promise<void>;
}

export const CAPE_MACHINE = {
  id: 1,
  name: 'win10',
  label: 'win10-x64',
  arch: 'x64',
  ip: '192.0.2.10',
  platform: 'windows',
  tags: ['office'],
  locked: false,
  status: 'poweroff',
};

const json = (body: object): Reply => ({ body: JSON.stringify(body) });
const refusal = (reason: string): Reply => json({ error: true, error_value: reason });

async function create(cape: CapeStandIn, request: IncomingMessage): Promise<Reply> {
  const headers = { 'content-type': request.headers['content-type'] ?? '' };
  const form = await new Response(await buffer(request), { headers }).formData();
  const file = form.get('file');
  if (!file || typeof file === 'string') return refusal('No file was submitted');
  const { name } = file;
  const bytes = Buffer.from(await file.arrayBuffer());
  const sha256 = createHash('sha256').update(bytes).digest('hex');
  const id = cape.tasks.push({
    name,
    bytes,
    machine: form.get('machine') as string | null,
    status: cape.firstStatus,
    report: capeReportOf({ name, sha256, size: bytes.length }),
  });
  return json({ error: [], errors: [], data: { task_ids: [id], message: 'Submitted' } });
}

async function answer(cape: CapeStandIn, request: IncomingMessage): Promise<Reply> {
  const path = request.url ?? '';
  if (path === '/apiv2/machines/list/')
    return cape.machines ? json({ error: [], data: cape.machines }) : refusal('The list is off');
  if (path === '/apiv2/tasks/create/file/' && request.method === 'POST')
    return create(cape, request);
  const [, asked, reported] =
    /^\/apiv2\/tasks\/(?:status\/(\d+)|get\/report\/(\d+)\/json)\/$/.exec(path) ?? [];
  if (!asked && !reported) return { status: 404 };
  const task = cape.tasks[Number(asked ?? reported) - 1];
  if (!task) return refusal('No such task');
  if (asked) return json({ error: false, data: task.status });
  return task.status === 'reported' ? json(task.report) : refusal('Task is still being analyzed');
}

/** The caller stops it. */
export async function startCape({ token }: { token?: string } = {}): Promise<CapeStandIn> {
  const target = await startWebTarget();
  const cape: CapeStandIn = {
    url: target.url,
    machines: [CAPE_MACHINE],
    tasks: [],
    firstStatus: 'reported',
    requests: target.requests,
    stop: () => target.stop(),
  };
  async function respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const isKnown = !token || request.headers.authorization === `Token ${token}`;
    const reply =
      cape.intercept?.(request.url ?? '') ??
      (isKnown ? await answer(cape, request) : { status: 401 });
    response.writeHead(reply.status ?? 200, {
      'content-type': 'application/json',
      ...reply.headers,
    });
    response.end(reply.body);
  }
  target.respondWith((request, response) => void respond(request, response));
  return cape;
}
