import { countShared, hashOpening, stageLog } from './modules/imports/log-tasks';
import { serveTasks } from './platform/workers/serve-tasks';

serveTasks([countShared, hashOpening, stageLog]);
