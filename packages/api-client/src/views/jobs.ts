import { api, type JobStatus } from '@parapet/core';
import { ago, badge, code, quantity, text, type Badge } from './cell';
import { defineView } from './view';

const STATUS_BADGES: Record<JobStatus, Badge> = {
  queued: { label: 'Queued', tone: 'neutral' },
  running: { label: 'Running', tone: 'info' },
  done: { label: 'Done', tone: 'good' },
  failed: { label: 'Failed', tone: 'critical' },
  cancelled: { label: 'Cancelled', tone: 'neutral' },
};

export const jobsView = defineView({
  title: 'Jobs',
  endpoint: api.jobs.list,
  id: (job) => job.id,
  empty: { title: 'No jobs yet', hint: 'Background work, such as reading a file, is listed here.' },
  columns: [
    { title: 'Job', cell: (job) => code(job.kind), sort: 'kind' },
    { title: 'Status', cell: (job) => badge(STATUS_BADGES[job.status]), sort: 'status' },
    { title: 'Error', cell: (job) => text(job.error), priority: 'main' },
    { title: 'Attempts', cell: (job) => quantity(job.attempts), sort: 'attempts' },
    { title: 'Created', cell: (job) => ago(job.createdAt), sort: 'createdAt' },
    { title: 'Finished', cell: (job) => ago(job.finishedAt), sort: 'finishedAt', priority: 'low' },
  ],
});
