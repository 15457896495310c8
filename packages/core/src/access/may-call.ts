import type { Endpoint } from '../api/endpoint';
import { roleAllows } from './roles';
import type { Identity } from './sessions';

/** Whether a role fits a call. The server asks this, and so do consoles before they offer a control. */
export function mayCall(
  caller: Pick<Identity, 'kind' | 'role' | 'operator'>,
  { access, ingest }: Pick<Endpoint, 'access' | 'ingest'>,
): boolean {
  if (access === 'public') return true;
  if (caller.role === 'ingest') return ingest === true;
  if (access === 'signed-in') return true;
  if (access === 'user') return caller.kind === 'user';
  return access === 'operator' ? caller.operator : roleAllows(caller.role, access);
}
