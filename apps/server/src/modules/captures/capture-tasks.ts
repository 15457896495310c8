import { createWriteStream, existsSync, statSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import type { SessionStream } from '@parapet/core';
import {
  lentBytes,
  packetDigest,
  readCapture,
  ReadReport,
  sessionPcap,
  sessionStream,
  type CaptureCounts,
  type SessionPlace,
} from '@parapet/engines';
import {
  startInspections,
  type ByInspection,
  type InspectionPlan,
} from '../../platform/event-store/inspection';
import { stageEvents } from '../../platform/event-store/stage-events';
import { defineTask } from '../../platform/workers/task';
import type { Staging } from '../imports/log-tasks';

// A capture has few events for its size, so small files cost little.
const STAGED_FILE_BYTES = 2 * 1024 * 1024;

/** Captures that open with different packets are different captures. */
export const hashFirstPacket = defineTask(
  'hash-first-packet',
  async (path: string) => (await packetDigest(lentBytes(path), 1)).digest,
);

/** How many packets two captures share, if one is the start of the other. */
export const countSharedPackets = defineTask(
  'count-shared-packets',
  async ({ path, earlier }: { path: string; earlier: { path: string; packets: number } }) => {
    if (!existsSync(earlier.path)) return undefined;
    const ours = await packetDigest(lentBytes(path), earlier.packets + 1);
    const hasGrown = ours.packets > earlier.packets;
    const start = hasGrown ? await packetDigest(lentBytes(path), earlier.packets) : ours;
    const theirs = await packetDigest(lentBytes(earlier.path), start.packets);
    return start.digest === theirs.digest ? { packets: start.packets, hasGrown } : undefined;
  },
);

export interface StagedCapture {
  /** Of the whole capture, with what was stored before. */
  read: CaptureCounts & { events: number; warnings: string[] };
  inspected: ByInspection;
}

export interface CaptureToStage {
  path: string;
  known: { packets: number; events: number };
  folder: string;
  plan: InspectionPlan;
}

export const stageCapture = defineTask<CaptureToStage, StagedCapture, Staging>(
  'stage-capture',
  async ({ path, known, folder, plan }, update) => {
    const report = new ReadReport();
    const { size } = statSync(path);
    let bytesRead = 0;
    async function* bytes(): AsyncGenerator<Uint8Array> {
      for await (const chunk of lentBytes(path)) {
        bytesRead += chunk.length;
        yield chunk;
      }
    }
    const counts = { packets: 0, bytes: 0, notIp: 0, undecoded: 0 };
    const blocks = readCapture(bytes(), report, {
      knownPackets: known.packets,
      onCounts: (final) => Object.assign(counts, final),
    });
    const inspector = await startInspections(plan);
    const handOver = (rows: string): Promise<void> => update({ rows, share: bytesRead / size });
    const staging = { after: known.events, inspector, fileBytes: STAGED_FILE_BYTES };
    const events = await stageEvents(blocks, folder, handOver, staging);
    const read = { ...counts, events, warnings: report.warnings() };
    return { read, inspected: inspector.finish() };
  },
);

export interface StoredSession {
  /** Of its capture. */
  path: string;
  place: SessionPlace;
}

export const readSessionStream = defineTask(
  'read-session-stream',
  async ({ path, place, limit }: StoredSession & { limit: number }): Promise<SessionStream> => {
    const { turns, isCut } = await sessionStream(lentBytes(path), place, limit);
    return {
      turns: turns.map(({ bytes, ...turn }) => ({ ...turn, base64: bytes.toString('base64') })),
      isCut,
    };
  },
);

export const writeSessionPcap = defineTask(
  'write-session-pcap',
  ({ path, place, to }: StoredSession & { to: string }) =>
    pipeline(sessionPcap(lentBytes(path), place), createWriteStream(to, { mode: 0o600 })),
);
