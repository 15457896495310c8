import { serveTasks } from '@parapet/server/workers';
import { analyseTask, prepareTask, sweepTask } from './scanner-tasks';

// The program of the child process, in which a file that breaks a parser fails alone.
serveTasks([prepareTask, sweepTask, analyseTask]);
