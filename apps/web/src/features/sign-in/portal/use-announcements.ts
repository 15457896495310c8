import { useClient } from '@parapet/api-client/react';
import { api, LEAVE_AFTER_SUCCESS, type PolipusFlow } from '@parapet/core';
import { useEffect } from 'react';
import { toast } from '../../../ui/toast';

const FAILURES = {
  generate: {
    title: 'QR Generation Failed',
    otherwise: 'Failed to generate authentication QR code',
  },
  verify: { title: 'Authentication Failed', otherwise: 'Biometric verification was unsuccessful' },
};

function announce(flow: PolipusFlow): void {
  if (flow.state === 'qr_generated') {
    const description = 'Scan with your Polipus mobile app for biometric verification';
    toast({ title: 'QR Code Generated', description });
  } else if (flow.state === 'success') {
    const description = `Biometric verification complete. Risk Score: ${flow.session.riskScore}/100`;
    toast({ title: 'Authentication Successful', description });
  } else if (flow.state === 'initial' && flow.failure) {
    const { title, otherwise } = FAILURES[flow.failure.step];
    toast({ title, description: flow.failure.message || otherwise, destructive: true });
  }
}

/** Tells the user of each turn of the flow; on success tells the audit trail too, and leaves. */
export function useAnnouncements(
  flow: PolipusFlow,
  polipusUserId: string,
  leave: () => void,
): void {
  const client = useClient();
  useEffect(() => announce(flow), [flow]);
  useEffect(() => {
    if (flow.state !== 'success') return undefined;
    const { userAgent, platform, language } = navigator;
    const body = {
      polipusUserId,
      activityType: 'login',
      actionDetails: 'Signed in at the Polipus portal',
      location: null,
      deviceInfo: { userAgent, platform, language },
    };
    client
      .call(api.polipus.trackActivity, { body })
      .catch((error: unknown) => console.warn('The sign-in was not tracked', error));
    const timer = setTimeout(leave, LEAVE_AFTER_SUCCESS);
    return () => clearTimeout(timer);
  }, [client, flow.state, polipusUserId, leave]);
}
