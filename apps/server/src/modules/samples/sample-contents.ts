import { mkdir, open, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { Injectable } from '@nestjs/common';
import { HOUR, messageOf, type ByteWindow } from '@parapet/core';
import type { stringsOf } from '@parapet/engines';
import { Audit } from '../../platform/audit/audit';
import { Config } from '../../platform/config/config';
import { Database } from '../../platform/database/database';
import { newId } from '../../platform/database/row';
import type { Scope } from '../../platform/database/scope';
import { stagingFolder } from '../../platform/event-store/event-writer';
import { Refusal } from '../../platform/http/refusal';
import { Clock } from '../../platform/time/clock';
import type { Task } from '../../platform/workers/task';
import { Workers } from '../../platform/workers/workers';
import { AnalysisRow } from './analysis.entity';
import { Examiner } from './examiner';
import { SampleShelf } from './sample-shelf';
import { readPackedBytes, readStrings, writeLockedSample, type StoredSample } from './sample-tasks';

/** A hex view asks for many windows, which are one look in the audit trail. */
const ONE_LOOK = HOUR;

export interface FileRequest {
  scope: Scope;
  id: string;
  index: string;
  signal: AbortSignal;
}

/** The bytes of a sample and of the files in it, which leave only with an audit record. */
@Injectable()
export class SampleContents {
  /** When each was recorded, by who looked at what. */
  private readonly looks = new Map<string, string>();

  constructor(
    private readonly database: Database,
    private readonly shelf: SampleShelf,
    private readonly workers: Workers,
    private readonly examiner: Examiner,
    private readonly audit: Audit,
    private readonly config: Config,
    private readonly clock: Clock,
  ) {}

  async bytes(
    request: FileRequest,
    window: { offset: number; length: number },
  ): Promise<ByteWindow> {
    const file = await this.look(request);
    if (file.index > 0) return this.run(readPackedBytes, { ...file, ...window }, request.signal);
    const { offset, length } = window;
    const handle = await open(file.path);
    try {
      const { buffer, bytesRead } = await handle.read(Buffer.alloc(length), 0, length, offset);
      const { size } = await handle.stat();
      return { offset, size, base64: buffer.toString('base64', 0, bytesRead) };
    } finally {
      await handle.close();
    }
  }

  async strings(
    request: FileRequest,
    search: { contains?: string; limit: number },
  ): Promise<ReturnType<typeof stringsOf>> {
    return this.run(readStrings, { ...(await this.look(request)), ...search }, request.signal);
  }

  /** Written out first, so that a slow receiver holds no worker. */
  async download(
    scope: Scope,
    id: string,
    signal: AbortSignal,
  ): Promise<{ name: string; bytes: Readable }> {
    const row = await this.database.read(scope).of(AnalysisRow).get(id, 'analysis');
    const { path, sha256 } = this.shelf.get(row);
    await this.record(scope, 'sample.download', row);
    const to = join(stagingFolder(this.config), `${newId()}.zip`);
    await mkdir(stagingFolder(this.config), { recursive: true });
    try {
      // Under its own name, a double click would run it.
      await this.run(writeLockedSample, { path, name: `${sha256}.sample`, to }, signal);
      return { name: `${sha256}.zip`, bytes: (await open(to)).createReadStream() };
    } finally {
      await rm(to, { force: true });
    }
  }

  private async look({ scope, id, index }: FileRequest): Promise<StoredSample & { index: number }> {
    const row = await this.database.read(scope).of(AnalysisRow).get(id, 'analysis');
    if (!/^\d+$/.test(index) || Number(index) >= Math.max(row.fileCount, 1))
      throw Refusal.notFound(`file ${index} in this analysis`);
    const sample = this.shelf.get(row);
    for (const [look, at] of this.looks)
      if (at < this.clock.iso(-ONE_LOOK)) this.looks.delete(look);
    const look = JSON.stringify([scope.actor, id]);
    if (!this.looks.has(look)) {
      await this.record(scope, 'sample.view', row);
      this.looks.set(look, this.clock.iso());
    }
    return { ...sample, index: Number(index) };
  }

  private record(scope: Scope, action: string, row: AnalysisRow): Promise<void> {
    return this.database.write(scope, (tx) =>
      this.audit.record(tx, action, { ...row, name: row.fileName }, { sha256: row.sha256 }),
    );
  }

  private async run<Input, Result>(
    task: Task<Input, Result>,
    input: Input,
    signal: AbortSignal,
  ): Promise<Result> {
    try {
      return await this.workers.run(task, input, { signal, timeLimit: this.examiner.timeLimit });
    } catch (error) {
      signal.throwIfAborted();
      throw new Refusal(409, 'unreadable_sample', `The file cannot be read. ${messageOf(error)}`);
    }
  }
}
