import { api } from '@parapet/core';
import { useState, type ReactElement } from 'react';
import { useLocation } from 'react-router-dom';
import { PasskeyOffer } from '../features/credentials/passkey-offer';
import { NewPassphraseFields, passphrasesAgree } from '../features/session/new-passphrase';
import { Form } from '../ui/form/form';
import { Notice } from '../ui/notice';
import { PublicPage } from '../ui/public-page';

export default function InvitePage(): ReactElement {
  const secret = useLocation().hash.slice(1);
  const [joined, setJoined] = useState(false);
  if (joined) return <PasskeyOffer />;
  return (
    <PublicPage
      title="Choose a passphrase"
      description="This link opens your account once, whether it is new or was reset."
    >
      {secret ? (
        <Form
          endpoint={api.session.acceptInvitation}
          fixed={{ secret }}
          check={passphrasesAgree}
          submit="Join"
          pending="Joining..."
          onDone={() => setJoined(true)}
        >
          <NewPassphraseFields />
        </Form>
      ) : (
        <Notice tone="medium">
          The link is incomplete. Open the whole link that you were sent, with the part after the #.
        </Notice>
      )}
    </PublicPage>
  );
}
