export { YARA_FORMAT } from './files';
export { joinYara, YaraClash } from './join';
export { findNativeYara, sweepNatively, type YaraSweep } from './native';
export type { YaraFile } from './pack';
export * from './parse';
export { MAX_YARA_OFFSETS, type YaraRule } from './rule';
export { YaraScanner } from './scanner';
export * from './sweep';
