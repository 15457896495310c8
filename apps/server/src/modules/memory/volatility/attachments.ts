import { Injectable } from '@nestjs/common';
import { formatBytes, pluralise } from '@parapet/core';
import { DamagedFile, MAX_VOLATILITY_BYTES, type ByteSource } from '@parapet/engines';
import { Evidence } from '../../../platform/blobs/evidence';
import { Database, type Transaction } from '../../../platform/database/database';
import { organisationScope, type Scope } from '../../../platform/database/scope';
import { Refusal } from '../../../platform/http/refusal';
import { Slots } from '../../../platform/workers/slots';
import { Workers } from '../../../platform/workers/workers';
import { AnalysesService } from '../analyses.service';
import { DumpBook } from '../dump-book';
import { AttachmentRow, DumpRow, MemoryAnalysisRow } from '../memory.entity';
import { MemoryEvents, type Commit } from './memory-events';
import { identifyOutput, joinOutputs, type OutputFacts } from './volatility-tasks';

const MAX_ATTACHMENTS = 50;

export type Output = Pick<AttachmentRow, 'name' | 'sha256' | 'evidenceId'>;
export type KnownOutput = Output & Pick<AttachmentRow, 'plugin' | 'records'>;

interface Attaching {
  scope: Scope;
  signal: AbortSignal;
  /** Asked once it is this file's turn. The dump need not be stored until `beforeFirst` has run. */
  target(): Promise<{ dump: Target; beforeFirst?(tx: Transaction): Promise<unknown> }>;
  /** Runs the last transaction, whose `write` gives how many alerts came of it all. */
  commit(write: (tx: Transaction) => Promise<number>): Promise<unknown>;
}

export type Target = Pick<DumpRow, 'id' | 'fileName' | 'createdAt' | 'classification'>;

async function* limited(name: string, bytes: ByteSource): AsyncGenerator<Uint8Array> {
  let size = 0;
  for await (const chunk of bytes) {
    if ((size += chunk.length) > MAX_VOLATILITY_BYTES)
      throw Refusal.tooLarge(`${name} is over the limit of ${formatBytes(MAX_VOLATILITY_BYTES)}`);
    yield chunk;
  }
}

/** One plugin may be run for several keys or processes, so another name is another output. */
const supersedes = (newer: KnownOutput, older: AttachmentRow): boolean =>
  newer.plugin === older.plugin &&
  (newer.name === older.name || newer.sha256 === older.sha256 || older.records === 0);

/** Joins each output of Volatility to the others of its dump, and judges them all again. */
@Injectable()
export class Attachments {
  private readonly turn = new Slots(1);

  constructor(
    private readonly database: Database,
    private readonly book: DumpBook,
    private readonly analyses: AnalysesService,
    private readonly events: MemoryEvents,
    private readonly evidence: Evidence,
    private readonly workers: Workers,
  ) {}

  /** Stores a file and attaches it. One that is refused leaves nothing behind. */
  async bring(
    caller: Scope,
    dumpId: string,
    { name, bytes }: { name: string; bytes: ByteSource },
    signal: AbortSignal,
  ): Promise<OutputFacts & { plugin: string; alerts: number }> {
    const dump = await this.book.get(this.database.read(caller), dumpId);
    const scope = organisationScope(dump.organisationId, caller);
    const output = await this.evidence.bring(
      scope,
      { name, bytes: limited(name, bytes) },
      (_, { id, sha256 }) => Promise.resolve({ name, sha256, evidenceId: id }),
    );
    try {
      const { plugin, ...facts } = await this.identify(output, signal);
      if (plugin === null) throw new DamagedFile('It lists nothing, and its name tells no plugin');
      const alerts = await this.attach(
        { ...output, plugin, records: facts.records },
        {
          scope,
          signal,
          target: () => Promise.resolve({ dump }),
          commit: (write) => this.database.write(scope, write),
        },
      );
      return { ...facts, plugin, alerts };
    } catch (error) {
      await this.database.write(scope, async (tx) => {
        const { evidenceId } = output;
        const isUsed = (await tx.of(AttachmentRow).count({ evidenceId })) > 0;
        if (!isUsed) await this.evidence.discard(tx, evidenceId);
      });
      if (!(error instanceof DamagedFile)) throw error;
      throw new Refusal(400, 'damaged_file', `${name} cannot be read. ${error.message}`);
    }
  }

  identify({ name, sha256 }: Output, signal: AbortSignal): Promise<OutputFacts> {
    const path = this.evidence.pathOf(sha256);
    return this.workers.run(identifyOutput, { name, path }, { signal });
  }

  /** Returns how many alerts came of it. */
  attach(output: KnownOutput, attaching: Attaching): Promise<number> {
    return this.turn.use(() => this.join(output, attaching), attaching.signal);
  }

  private async join(output: KnownOutput, attaching: Attaching): Promise<number> {
    const { scope, signal } = attaching;
    const target = await attaching.target();
    const { id: dumpId, fileName, createdAt, classification } = target.dump;
    const records = this.database.read(scope);
    const earlier = await records.of(AttachmentRow).find({ dumpId }, { order: { id: 'ASC' } });
    const kept = earlier.filter((one) => !supersedes(output, one));
    if (kept.length >= MAX_ATTACHMENTS) {
      throw new DamagedFile(`A dump takes at most ${MAX_ATTACHMENTS} files of Volatility's`);
    }
    const outputs = {
      files: [...kept, output].map((one) => ({ ...one, path: this.evidence.pathOf(one.sha256) })),
      at: new Date(createdAt),
      fields: { 'memory.dump.id': dumpId, 'memory.dump.name': fileName },
    };
    const { machine: joined, digests } = await this.workers.run(joinOutputs, outputs, { signal });
    const { operatingSystem, ...machine } = joined;
    const before = await records.of(MemoryAnalysisRow).findOne({ dumpId });

    let alerts = 0;
    const commit: Commit = async ({ streams, isFirst, isLast }, record) => {
      const write = async (tx: Transaction): Promise<number> => {
        if (isFirst) await target.beforeFirst?.(tx);
        let dump = await this.book.get(tx, dumpId);
        if (isFirst) {
          const superseded = earlier.filter((one) => !kept.includes(one));
          await this.replace(tx, superseded, { ...output, dumpId });
          const what = `Attached ${output.name}: ${pluralise(output.records, 'row')} of ${output.plugin}, with the SHA-256 ${output.sha256}`;
          const system = { operatingSystem: dump.operatingSystem ?? operatingSystem };
          dump = await this.book.change(tx, dump, system, { verb: 'attach', what });
        }
        const added = await this.analyses.add(tx, dump, { machine: { ...machine, streams } });
        return (alerts += added.alerts + (await record(tx)));
      };
      await (isLast ? attaching.commit(write) : this.database.write(scope, write));
    };
    const stored = before?.machine?.streams ?? {};
    await this.events.store({ scope, signal, classification, outputs, digests, stored }, commit);
    return alerts;
  }

  private async replace(
    tx: Transaction,
    superseded: readonly AttachmentRow[],
    attachment: KnownOutput & { dumpId: string },
  ): Promise<void> {
    for (const { id, evidenceId } of superseded) {
      await tx.of(AttachmentRow).delete({ id });
      if (evidenceId !== attachment.evidenceId) await this.evidence.discard(tx, evidenceId);
    }
    await tx.of(AttachmentRow).insert(attachment);
  }
}
