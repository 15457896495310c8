import { useMay } from '../../ui/viewer';
import { CONSOLE_ROUTES, type ConsoleRoute } from '../routes';

export function useOfferedRoutes(): ConsoleRoute[] {
  const may = useMay();
  return CONSOLE_ROUTES.filter(({ role }) => !role || may({ access: role }));
}
