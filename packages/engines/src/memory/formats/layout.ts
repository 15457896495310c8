import type { Detail } from '@parapet/core';
import type { SystemFacts } from '../findings';

export interface Region {
  start: bigint;
  size: bigint;
  /** Null when the dump does not say. */
  access: { read: boolean; write: boolean; execute: boolean } | null;
  /** Where its first byte is in the dump, if it was saved. */
  offset: number | null;
}

export interface Module {
  start: bigint;
  size: bigint;
  path: string;
  version: string | null;
}

export interface DumpedProcess {
  pid: number | null;
  parentPid: number | null;
  name: string | null;
  path: string | null;
  commandLine: string | null;
  startedAt: string | null;
}

/** What a dump's own headers say. Its reader fills it in, so that damage half-way keeps the rest. */
export interface Layout extends SystemFacts {
  facts: NonNullable<Detail['facts']>;
  /** Null for a whole machine, whose regions are ranges of physical memory. */
  process: DumpedProcess | null;
  modules: Module[];
  regions: Region[];
  /** How long the file should be. */
  expectedBytes: number;
}

export const unknownProcess = (): DumpedProcess => ({
  pid: null,
  parentPid: null,
  name: null,
  path: null,
  commandLine: null,
  startedAt: null,
});
