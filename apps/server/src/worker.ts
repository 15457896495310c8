import { countShared, hashOpening, stageLog } from './modules/imports/log-tasks';
import { readList } from './modules/indicators/read-list.task';
import { readSites } from './modules/websites/files/read-sites.task';
import { serveTasks } from './platform/workers/serve-tasks';

serveTasks([countShared, hashOpening, readList, readSites, stageLog]);
