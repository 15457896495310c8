// For commands that work with no server, and must not load one.
export { defineLimitedTask } from './memory-limit';
export { serveTasks } from './serve-tasks';
export { defineTask, type Task } from './task';
export { WorkerProcess } from './worker-process';
