export const DUMP_FORMATS = ['raw', 'lime', 'elf-core', 'crash-dump', 'minidump'] as const;
export type DumpFormat = (typeof DUMP_FORMATS)[number];

export const DUMP_STATUSES = [
  'uploading',
  'pending',
  'analyzing',
  'completed',
  'failed',
  'cancelled',
] as const;
export type DumpStatus = (typeof DUMP_STATUSES)[number];

/** Where tus clients create an upload. */
export const DUMP_UPLOAD_PATH = '/api/memory-uploads';
