import type { PolipusSignIn } from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import { api, isLoopbackLink, type PolipusFlow } from '@parapet/core';
import { Fingerprint, FlaskConical } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Button } from '../../../ui/button';
import { Copyable } from '../../../ui/copy';
import { Notice } from '../../../ui/notice';
import { QrCode } from '../../../ui/qr-code';
import { Countdown } from '../countdown';
import { OtherWays } from '../other-ways';
import { askPasskey, usePasskeyObstacle } from '../passkeys';
import shared from '../sign-in.module.css';
import { slowSimulatedScan } from '../simulated-scan';
import styles from './portal.module.css';

/** The code to scan, while the flow waits for someone to decide. */
export function Challenge(props: {
  flow: Extract<PolipusFlow, { challenge: unknown }>;
  signIn: PolipusSignIn;
  /** Offered where passkeys cannot work. */
  fallback: ReactElement;
}): ReactElement {
  const { state, challenge } = props.flow;
  const demo = useCall(api.system.info).data?.demo;
  const obstacle = usePasskeyObstacle();
  const [capturing, setCapturing] = useState(false);

  function completeHere(capture: Parameters<PolipusSignIn['completeHere']>[0]): void {
    setCapturing(true);
    void props.signIn.completeHere(capture).finally(() => setCapturing(false));
  }

  return (
    <div className={shared.steps}>
      <div className={styles.challenge} data-spent={capturing}>
        <QrCode text={challenge.qrCodeData} label="QR code of the approval link" />
        <div>
          <p>
            {state === 'biometric' && !capturing
              ? 'The link was opened. Type this code there, and approve:'
              : "Scan with your phone's camera, then type this code there:"}
          </p>
          <output aria-label="Short code">{challenge.shortCode}</output>
          <Countdown expiresAt={challenge.expiresAt} />
        </div>
      </div>
      <Copyable text={challenge.qrCodeData} label="approval link" />
      {isLoopbackLink(challenge.qrCodeData) && (
        <Notice tone="info">
          No phone can reach this link, since it names this computer. Open it in another tab, or set{' '}
          <code>PARAPET_PUBLIC_URL</code> to an address that phones can reach.
        </Notice>
      )}
      <OtherWays>
        {obstacle ? (
          <>
            {props.fallback}
            <p className={shared.aside}>{obstacle}</p>
          </>
        ) : (
          <Button icon={Fingerprint} disabled={capturing} onClick={() => completeHere(askPasskey)}>
            Use a passkey on this device
          </Button>
        )}
        {demo && (
          <Button
            icon={FlaskConical}
            disabled={capturing}
            onClick={() => completeHere(slowSimulatedScan)}
          >
            Simulate Biometric Scan (Demo)
          </Button>
        )}
      </OtherWays>
    </div>
  );
}
