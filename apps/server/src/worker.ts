import { serveTasks } from './platform/workers/serve-tasks';

serveTasks([]);
