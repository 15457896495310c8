import { useCall } from '@parapet/api-client/react';
import { api } from '@parapet/core';
import { Fingerprint } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Button } from '../../ui/button';
import { Emblem } from '../../ui/emblem';
import { Notice } from '../../ui/notice';
import { useUrlState } from '../../ui/url-state';
import { OVERVIEW_PATH, returnPath } from '../session/return-path';
import { useEnter } from '../session/use-enter';
import { SingleSignOnButton } from '../single-sign-on/single-sign-on-button';
import { Advice } from './advice';
import { OtherWays, PassphraseLink, QrCodeLink } from './other-ways';
import { askPasskey, usePasskeyObstacle } from './passkeys';
import { PassphraseLogin } from './passphrase-login';
import styles from './sign-in.module.css';
import { simulatedScan } from './simulated-scan';
import { useSameDeviceSignIn } from './use-polipus';
import { UserIdForm } from './user-id-form';

/** The landing page's way in. */
export function LoginCard(): ReactElement {
  const next = useUrlState().get('next');
  const destination = returnPath(next, OVERVIEW_PATH);
  const enter = useEnter(destination);
  const demo = useCall(api.system.info).data?.demo;
  const obstacle = usePasskeyObstacle();
  const passkey = useSameDeviceSignIn(demo ? simulatedScan : askPasskey, enter);
  const [revealed, setRevealed] = useState(false);
  const [userId, setUserId] = useState('');

  function cancel(): void {
    passkey.cancel();
    setUserId('');
    setRevealed(false);
  }

  const fallsBack = revealed && obstacle && !demo;
  return (
    <section className={styles.card} aria-label="Sign in">
      <header className={styles.heading}>
        <Emblem icon={Fingerprint} />
        <div>
          <h2>Secure access</h2>
          <p>Your fingerprint or face unlocks a passkey, and never leaves your device.</p>
        </div>
      </header>
      <Advice inDemo="the scan is simulated and any User ID will work" />
      {fallsBack ? (
        <>
          <Notice tone="info">{obstacle} Use your passphrase instead.</Notice>
          <PassphraseLogin
            username={userId}
            onUsername={setUserId}
            onSignedIn={enter}
            onCancel={cancel}
          />
        </>
      ) : revealed ? (
        <UserIdForm
          label="Platform User ID"
          value={userId}
          missing="Please enter your User ID"
          submit={passkey.busy ? 'Verifying...' : 'Access Platform'}
          busy={passkey.busy}
          failure={passkey.failure}
          onChange={setUserId}
          onSubmit={passkey.begin}
          onCancel={cancel}
        />
      ) : (
        <Button variant="primary" icon={Fingerprint} onClick={() => setRevealed(true)}>
          Login with Biometrics
        </Button>
      )}
      <OtherWays>
        <SingleSignOnButton next={destination} />
        <QrCodeLink userId={userId} next={next} />
        {!fallsBack && <PassphraseLink userId={userId} next={next} />}
      </OtherWays>
    </section>
  );
}
