import { useCall } from '@parapet/api-client/react';
import { api } from '@parapet/core';
import type { ReactElement } from 'react';
import { Notice } from '../../ui/notice';
import { useArrival } from './use-arrival';

/** What someone should know before they try to sign in. */
export function Advice({ inDemo }: { inDemo: string }): ReactElement | null {
  const { data: system } = useCall(api.system.info);
  const arrival = useArrival();
  if (arrival.again)
    return <Notice tone="info">Confirm that it is you, and you will be taken back.</Notice>;
  if (system?.demo) return <Notice tone="info">In demo mode, {inDemo}.</Notice>;
  if (system?.setupNeeded) {
    return (
      <Notice tone="medium">
        <strong>There is no administrator yet.</strong> Open the set-up link that{' '}
        <code>parapet serve</code> printed when it started. If it is lost, start the server again
        for a new one.
      </Notice>
    );
  }
  return arrival.ended ? (
    <Notice tone="info">Your session has ended. Sign in to go back to where you were.</Notice>
  ) : null;
}
