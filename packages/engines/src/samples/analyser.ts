import type { AnalysisStep, Detail, Reason } from '@parapet/core';

export interface SampleFile {
  name: string;
  bytes: Buffer;
}

/** Where an analyser puts what it finds, so that a failure half-way keeps the rest. */
export interface Notes {
  detail(detail: Detail): void;
  reason(reason: Omit<Reason, 'step' | 'category' | 'techniques'> & Partial<Reason>): void;
  /** A file inside, which is analysed in its turn. */
  child(file: SampleFile): void;
  /** Text that the raw bytes hide, such as a macro. It is searched for indicators and commands. */
  text(text: string): void;
  /** Without this, the step has finished if `analyse` returns, and failed if it throws. */
  stoppedShort(outcome: Exclude<AnalysisStep['outcome'], 'finished'>, detail: string): void;
}

/** One step of an analysis, for the types of file that it knows. */
export interface Analyser {
  step: string;
  /** As `FileReport.type` names them. */
  types: readonly string[];
  analyse(file: SampleFile, notes: Notes): void | Promise<void>;
}
