import { jobsView } from '@parapet/api-client';
import { listing } from '../listing';

export const listJobs = listing(jobsView);
