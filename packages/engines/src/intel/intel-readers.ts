import { indicatorListReader } from '../indicators/list-reader';
import type { IntelReader } from './records';
import { warningListReader } from './warning-list';

export const INTEL_READERS: readonly IntelReader[] = [indicatorListReader, warningListReader];
