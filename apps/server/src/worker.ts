import { countShared, hashOpening, stageLog } from './modules/imports/log-tasks';
import { readList } from './modules/indicators/read-list.task';
import { serveTasks } from './platform/workers/serve-tasks';

serveTasks([countShared, hashOpening, readList, stageLog]);
