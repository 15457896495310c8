/** How much of a file's start its format is told from. */
export const DETECTION_BYTES = 256 * 1024;

export const MAX_IMPORT_BYTES = 50_000_000_000;
