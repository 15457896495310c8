import { useState, type ReactElement } from 'react';
import { returnPath } from '../features/session/return-path';
import { useEnter } from '../features/session/use-enter';
import { Advice } from '../features/sign-in/advice';
import { OtherWays, QrCodeLink } from '../features/sign-in/other-ways';
import { PasskeyButton } from '../features/sign-in/passkey-button';
import { PassphraseLogin } from '../features/sign-in/passphrase-login';
import { useArrival } from '../features/sign-in/use-arrival';
import { SingleSignOnButton } from '../features/single-sign-on/single-sign-on-button';
import { PublicPage } from '../ui/public-page';
import { useUrlState } from '../ui/url-state';

export default function LoginPage(): ReactElement {
  const next = returnPath(useUrlState().get('next'));
  const enter = useEnter(next);
  const { userId = '', again } = useArrival();
  const [username, setUsername] = useState(userId);
  return (
    <PublicPage title="Sign in" description="To your security-operations console.">
      <Advice inDemo="any username and passphrase will work" />
      <PassphraseLogin username={username} onUsername={setUsername} onSignedIn={enter} />
      <OtherWays>
        <SingleSignOnButton next={next} />
        <PasskeyButton username={username} onSignedIn={enter} />
        {/* Another device's approval would not be the proof that was asked for. */}
        {!again && <QrCodeLink userId={username} next={next} />}
      </OtherWays>
    </PublicPage>
  );
}
