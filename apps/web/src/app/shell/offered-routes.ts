import { useMay, useViewer } from '../../ui/viewer';
import { CONSOLE_ROUTES, type ConsoleRoute } from '../routes';

export function useOfferedRoutes(): ConsoleRoute[] {
  const may = useMay();
  const { operator } = useViewer().identity.organisation;
  return CONSOLE_ROUTES.filter(
    ({ role, operatorOnly }) => (!role || may({ access: role })) && (!operatorOnly || operator),
  );
}
