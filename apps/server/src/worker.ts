import { countShared, hashOpening, stageLog } from './modules/imports/log-tasks';
import { extractValues } from './modules/indicators/extract/extract.task';
import { readIntel } from './modules/indicators/intake/read-intel.task';
import { readSites } from './modules/websites/files/read-sites.task';
import { serveTasks } from './platform/workers/serve-tasks';

serveTasks([countShared, extractValues, hashOpening, readIntel, readSites, stageLog]);
