import type { ExportFormat } from '@parapet/core';
import { csvWriter } from './csv-writer';
import { mispWriter } from './misp-writer';
import { stixWriter } from './stix-writer';
import type { IndicatorWriter } from './writer';

export type { Disclosed } from './writer';

export const INDICATOR_WRITERS: Record<ExportFormat, IndicatorWriter> = {
  stix: stixWriter,
  misp: mispWriter,
  csv: csvWriter,
};
