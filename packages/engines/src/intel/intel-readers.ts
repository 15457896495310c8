import { indicatorListReader } from '../indicators/list-reader';
import type { IntelReader } from './records';
import { SERVICE_READERS } from './services';
import { warningListReader } from './warning-list';

export const INTEL_READERS: readonly IntelReader[] = [
  indicatorListReader,
  warningListReader,
  ...SERVICE_READERS,
];
