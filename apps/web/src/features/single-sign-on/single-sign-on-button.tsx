import { ApiError } from '@parapet/api-client';
import { useCall, useWrite } from '@parapet/api-client/react';
import { api, type SingleSignOnPurpose } from '@parapet/core';
import { Building2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { Button } from '../../ui/button';
import { Notice } from '../../ui/notice';

interface Props {
  /** The page to end on. */
  next?: string;
  /** Asked at the click for the QR sign-in to approve, in place of signing this browser in. */
  approval?: () => SingleSignOnPurpose['approval'];
}

function reasonOf(error: Error): string {
  return (error instanceof ApiError && Object.values(error.errors).flat()[0]) || error.message;
}

/** Leaves for the identity provider. It is not there when none is set up. */
export function SingleSignOnButton({ next, approval }: Props): ReactElement | null {
  const label = useCall(api.singleSignOn.offer).data?.label;
  const start = useWrite(api.singleSignOn.start);
  if (!label) return null;
  const leave = (): void =>
    start.mutate(
      { body: { next, approval: approval?.() } },
      { onSuccess: ({ url }) => location.assign(url) },
    );
  return (
    <>
      <Button icon={Building2} disabled={start.isPending} onClick={leave}>
        {start.isPending ? 'Contacting the identity provider...' : label}
      </Button>
      {start.error && <Notice tone="critical">{reasonOf(start.error)}</Notice>}
    </>
  );
}
