import { Lock } from 'lucide-react';
import type { ReactElement } from 'react';
import { Notice } from './notice';
import { useViewer, type Need } from './viewer';

/** For someone who followed a link to what their role is not offered. */
export function NotForRole({ what, needs }: { what: string; needs: Need }): ReactElement {
  const { role, organisation } = useViewer().identity;
  const needed =
    needs.access === 'operator'
      ? 'an administrator of the whole install'
      : `the ${needs.access} role`;
  return (
    <Notice tone="info" icon={Lock}>
      {what} needs {needed}. Your role in {organisation.name} is {role}.
    </Notice>
  );
}
