import { indicatorListReader } from '../indicators/list-reader';
import { mispReader } from './misp/event-reader';
import { galaxyReader } from './misp/galaxy-reader';
import { ofacReader } from './ofac/ofac-reader';
import { reportReader } from './prose/report-reader';
import type { IntelReader } from './records';
import { SERVICE_READERS } from './services';
import { stixReader } from './stix/stix-reader';
import { warningListReader } from './warning-list';

export const INTEL_READERS: readonly IntelReader[] = [
  indicatorListReader,
  stixReader,
  mispReader,
  galaxyReader,
  reportReader,
  warningListReader,
  ofacReader,
  ...SERVICE_READERS,
];
