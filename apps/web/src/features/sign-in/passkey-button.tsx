import { Fingerprint } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Button } from '../../ui/button';
import { Notice } from '../../ui/notice';
import { askPasskey, usePasskeyObstacle } from './passkeys';
import styles from './sign-in.module.css';
import { useSameDeviceSignIn } from './use-polipus';

/** Signs in whoever the form beside it names, with no passphrase. */
export function PasskeyButton(props: { username: string; onSignedIn: () => void }): ReactElement {
  const obstacle = usePasskeyObstacle();
  const { busy, failure, begin } = useSameDeviceSignIn(askPasskey, props.onSignedIn);
  const [pressedEmpty, setPressedEmpty] = useState(false);
  const username = props.username.trim();
  if (obstacle) return <p className={styles.aside}>{obstacle}</p>;

  const error = pressedEmpty && !username ? 'Enter your username first' : failure;
  return (
    <>
      <Button
        icon={Fingerprint}
        disabled={busy}
        onClick={() => (username ? begin(username) : setPressedEmpty(true))}
      >
        {busy ? 'Verifying...' : 'Use a passkey'}
      </Button>
      {error && <Notice tone="critical">{error}</Notice>}
    </>
  );
}
