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
export const TUS_VERSION = '1.0.0';
export const TUS_MEDIA_TYPE = 'application/offset+octet-stream';

/** Among the formats of imports. The dump takes the id of its import. */
export const DUMP_IMPORT_FORMAT = 'memory';
export const VOLATILITY_IMPORT_FORMAT = 'volatility';

export function dumpHasEnded({ status }: { status: DumpStatus }): boolean {
  return status === 'completed' || status === 'failed' || status === 'cancelled';
}
