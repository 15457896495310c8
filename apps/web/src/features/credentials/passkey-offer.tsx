import { Fingerprint, LifeBuoy } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Button } from '../../ui/button';
import { Emblem } from '../../ui/emblem';
import { Notice } from '../../ui/notice';
import { PublicPage } from '../../ui/public-page';
import { HOME_PATH } from '../session/return-path';
import { useEnter } from '../session/use-enter';
import { usePasskeyObstacle } from '../sign-in/passkeys';
import { PasskeyForm } from './passkey-form';
import { RecoveryCodes, WHY_RECOVERY_CODES } from './recovery-codes';

/** The step between a new passphrase and the console. */
export function PasskeyOffer(): ReactElement {
  const enter = useEnter(HOME_PATH);
  const obstacle = usePasskeyObstacle();
  const [codes, setCodes] = useState<string[]>([]);

  if (codes.length > 0) {
    return (
      <PublicPage
        emblem={<Emblem icon={LifeBuoy} tone="good" />}
        title="Save your recovery codes"
        description={`Your passkey is ready. ${WHY_RECOVERY_CODES}`}
      >
        <RecoveryCodes codes={codes} onDone={enter} />
      </PublicPage>
    );
  }
  return (
    <PublicPage
      emblem={<Emblem icon={Fingerprint} />}
      title="Add a passkey"
      description="You are signed in. Next time, use your fingerprint, face or security key: it is quicker than a passphrase, and cannot be phished."
    >
      {obstacle ? (
        <Notice tone="info">
          {obstacle} An authenticator app works anywhere: add one under Your Account.
        </Notice>
      ) : (
        <PasskeyForm
          onDone={({ recoveryCodes }) =>
            recoveryCodes.length > 0 ? setCodes(recoveryCodes) : enter()
          }
        />
      )}
      <Button variant={obstacle ? 'primary' : 'quiet'} onClick={enter}>
        {obstacle ? 'Continue' : 'Not now'}
      </Button>
    </PublicPage>
  );
}
