import type { MemoryConnection, MemoryProcess } from '@parapet/core';
import type { RegistryValue } from '../findings';

export type ListedProcess = Omit<MemoryProcess, 'depth' | 'reasons'>;

interface OfProcess {
  pid: number;
  process: string | null;
}

export interface InjectedRegion extends OfProcess {
  start: string | null;
  end: string | null;
  protection: string | null;
  beginsAsExecutable: boolean;
  /** In hexadecimal. */
  firstBytes: string | null;
}

export interface Service {
  name: string;
  display: string | null;
  pid: number | null;
  start: string | null;
  state: string | null;
  binary: string | null;
  library: string | null;
}

/** What the rows of each kind of plugin become. */
export interface VolatilityRecords {
  processes: ListedProcess;
  commandLines: OfProcess & { commandLine: string | null };
  connections: MemoryConnection & { createdAt: string | null };
  injections: InjectedRegion;
  libraries: OfProcess & { base: string | null; size: number | null; path: string | null };
  services: Service;
  registry: RegistryValue;
  history: OfProcess & { at: string | null; command: string };
}

export type RecordLists = { [Kind in keyof VolatilityRecords]?: VolatilityRecords[Kind][] };

/** One file of Volatility's, read. Plain data, to be stored with its dump. */
export interface VolatilityOutput extends RecordLists {
  /** Such as `windows.pslist`. Null for an empty list whose file's name does not tell. */
  plugin: string | null;
  records: number;
  /** Rows that could not be read. */
  skipped: number;
  warnings: string[];
}
