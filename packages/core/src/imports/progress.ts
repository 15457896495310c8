import type { Import } from './import';

export function importHasEnded({ status }: Import): boolean {
  return status !== 'queued' && status !== 'running';
}
