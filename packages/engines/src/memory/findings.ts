import type {
  AnalysisStep,
  Detail,
  DumpFormat,
  EmbeddedFile,
  FoundValue,
  MemoryConnection,
  MemoryProcess,
  Reason,
  YaraMatch,
} from '@parapet/core';

export interface SystemFacts {
  operatingSystem: string | null;
  architecture: string | null;
  /** The kernel or build that the dump names. */
  profile: string | null;
}

interface Findings {
  details: Detail[];
  reasons: Reason[];
  steps: AnalysisStep[];
}

/** What `scanDump` gives. Plain data. */
export interface DumpScan extends SystemFacts, Findings {
  format: DumpFormat;
  sizeBytes: number;
  sha256: string;
  /** The one process of a core or minidump. A whole machine's are Volatility's to list. */
  processes: MemoryProcess[];
  /** Each has its entry in `reasons`. */
  matches: YaraMatch[];
  /** One for each listed value and encoding. The caller confirms them, and adds `listedBy` and reasons. */
  values: FoundValue[];
  extractedFiles: EmbeddedFile[];
}

export interface RegistryValue {
  key: string;
  name: string;
  data: string;
}

/** What `machineOf` makes of all of Volatility's output for one dump. `reasons` includes the processes'. */
export interface Machine extends Findings {
  operatingSystem: 'Windows' | 'Linux' | null;
  processes: MemoryProcess[];
  networkConnections: MemoryConnection[];
  registryKeys: RegistryValue[];
}
