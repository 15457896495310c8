import { countShared, hashOpening, stageLog } from './modules/imports/log-tasks';
import { readIntel } from './modules/indicators/intake/read-intel.task';
import { readSites } from './modules/websites/files/read-sites.task';
import { serveTasks } from './platform/workers/serve-tasks';

serveTasks([countShared, hashOpening, readIntel, readSites, stageLog]);
