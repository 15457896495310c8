export type { DumpScan, Machine } from './findings';
export { dumpFormatOf, isNamedAsDump } from './formats/dump-format';
export { scanDump, type ScanDumpOptions } from './scan-dump';
export { memoryEvents, type MemoryEventContext } from './volatility/events';
export { machineOf } from './volatility/machine';
export type { VolatilityOutput } from './volatility/output';
export {
  MAX_VOLATILITY_BYTES,
  readVolatility,
  recogniseVolatility,
} from './volatility/read-volatility';
