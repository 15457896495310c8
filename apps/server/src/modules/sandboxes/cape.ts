import { Injectable } from '@nestjs/common';
import { MINUTE, SECOND } from '@parapet/core';
import type { SampleFile } from '@parapet/engines';
import type { z } from 'zod';
import { InstallKey } from '../../platform/config/install-key';
import { VERSION } from '../../platform/config/version';
import type { HopResponse, OutboundRequest } from '../../platform/outbound/door';
import { OutboundFailure } from '../../platform/outbound/failure';
import { Outbound } from '../../platform/outbound/outbound';
import { Clock } from '../../platform/time/clock';
import { statusFailure } from '../sources/source-failure';
import {
  complaintOf,
  envelopeSchema,
  machinesReply,
  statusReply,
  tasksReply,
  type Machine,
} from './cape-replies';
import type { SandboxRow } from './sandbox.entity';

export const TOKEN_PURPOSE = 'sandbox-tokens';

const ANSWER_WITHIN = 15 * SECOND;
const TRANSFER_WITHIN = 10 * MINUTE;
const MAX_REPLY_BYTES = 2_000_000;
const MAX_REPORT_BYTES = 2_000_000_000;
const NOT_CAPE = "The reply is not CAPE's. Is this the address of its web interface?";

/**
 * `declined`: CAPE understood, and said no. `busy`: it asks for fewer requests. `unreachable` may
 * pass by itself, and `unusable` will not.
 */
type Trouble = 'declined' | 'busy' | 'unreachable' | 'unusable';

export class CapeFailure extends Error {
  constructor(
    readonly trouble: Trouble,
    message: string,
    readonly waitMs = 0,
  ) {
    super(message);
  }
}

function asFailure(error: unknown): never {
  if (!(error instanceof OutboundFailure)) throw error;
  throw new CapeFailure(error.kind === 'refused' ? 'unusable' : 'unreachable', error.message);
}

function parsed(bytes: Buffer): unknown {
  try {
    return JSON.parse(bytes.toString());
  } catch {
    return undefined;
  }
}

/** The part of CAPE's API, version 2, that Parapet uses. Each call rejects with a `CapeFailure`. */
@Injectable()
export class Cape {
  constructor(
    private readonly outbound: Outbound,
    private readonly key: InstallKey,
    private readonly clock: Clock,
  ) {}

  machines(sandbox: SandboxRow, signal?: AbortSignal): Promise<Machine[]> {
    return this.ask(sandbox, this.request(sandbox, 'machines/list/', signal), machinesReply);
  }

  /** CAPE may make a task of each file in an archive. */
  async submit(
    sandbox: SandboxRow,
    { name, bytes }: SampleFile,
    machine: string | null,
    signal: AbortSignal,
  ): Promise<number[]> {
    const form = new FormData();
    if (machine) form.set('machine', machine);
    form.set('file', new Blob([bytes as Buffer<ArrayBuffer>]), name);
    const encoded = new Response(form);
    const request = this.request(sandbox, 'tasks/create/file/', signal);
    const upload = {
      ...request,
      method: 'POST',
      headers: { ...request.headers, ...Object.fromEntries(encoded.headers) },
      body: Buffer.from(await encoded.arrayBuffer()),
      timeoutMs: TRANSFER_WITHIN,
    };
    return (await this.ask(sandbox, upload, tasksReply)).task_ids;
  }

  status(sandbox: SandboxRow, task: number, signal: AbortSignal): Promise<string> {
    return this.ask(sandbox, this.request(sandbox, `tasks/status/${task}/`, signal), statusReply);
  }

  async saveReport(
    sandbox: SandboxRow,
    task: number,
    path: string,
    signal: AbortSignal,
  ): Promise<void> {
    const request = this.request(sandbox, `tasks/get/report/${task}/json/`, signal);
    const passage = await this.outbound.passage(sandbox.organisationId);
    const limits = { maxBytes: MAX_REPORT_BYTES, timeoutMs: TRANSFER_WITHIN };
    this.requireSuccess(await passage.download({ ...request, ...limits }, path).catch(asFailure));
  }

  private request(
    { url, sealedToken }: SandboxRow,
    path: string,
    signal?: AbortSignal,
  ): OutboundRequest {
    const token = sealedToken && this.key.unseal(TOKEN_PURPOSE, sealedToken);
    return {
      url: `${url}/apiv2/${path}`,
      headers: {
        accept: 'application/json',
        'user-agent': `Parapet/${VERSION}`,
        ...(token && { authorization: `Token ${token}` }),
      },
      // A redirect would hand the sample to a server that nobody chose.
      maxRedirects: 0,
      maxBytes: MAX_REPLY_BYTES,
      timeoutMs: ANSWER_WITHIN,
      signal,
    };
  }

  private async ask<Data>(
    { organisationId }: SandboxRow,
    request: OutboundRequest,
    schema: z.ZodType<Data>,
  ): Promise<Data> {
    const response = await this.outbound.request(organisationId, request).catch(asFailure);
    this.requireSuccess(response);
    const { body } = response;
    if (!('bytes' in body)) throw new CapeFailure('unreachable', body.message);
    const envelope = envelopeSchema.safeParse(parsed(body.bytes)).data;
    if (envelope?.error === true)
      throw new CapeFailure('declined', `CAPE says: ${complaintOf(envelope)}`);
    const read = schema.safeParse(envelope?.data);
    if (!read.success) throw new CapeFailure('unusable', NOT_CAPE);
    return read.data;
  }

  private requireSuccess(response: HopResponse): void {
    const { status } = response;
    if (status === 200) return;
    const { message, answer } = statusFailure(response, this.clock.now());
    if (status === 429) throw new CapeFailure('busy', message, answer?.waitMs);
    throw new CapeFailure(status >= 500 ? 'unreachable' : 'unusable', message);
  }
}
