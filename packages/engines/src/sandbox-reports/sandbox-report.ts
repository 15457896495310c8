import type { AnalysisStep, Behaviour, Reason } from '@parapet/core';
import type { EventFields } from '../readers/reader';

/** Something that the sample did on the network. */
export interface Contact {
  kind: 'connection' | 'dns' | 'http';
  /** Milliseconds after the run began. */
  after: number;
  message: string;
  fields: EventFields;
}

/** What a sandbox saw of one run. */
export interface SandboxReport {
  product: 'CAPE' | 'Cuckoo';
  machine: string | null;
  /** A file's name, or the address that was opened. */
  name: string | null;
  sha256: string | null;
  size: number | null;
  typeName: string | null;
  startTime: string | null;
  endTime: string | null;
  /** From 0 to 1. */
  score: number | null;
  behaviour: Behaviour;
  contacts: Contact[];
  reasons: Reason[];
  steps: AnalysisStep[];
}
