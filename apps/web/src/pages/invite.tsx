import { api } from '@parapet/core';
import type { ReactElement } from 'react';
import { useLocation, useNavigate } from 'react-router-dom';
import { NewPassphraseFields, passphrasesAgree } from '../features/session/new-passphrase';
import { HOME_PATH } from '../features/session/return-path';
import { Form } from '../ui/form/form';
import { Notice } from '../ui/notice';
import { PublicPage } from '../ui/public-page';

export default function InvitePage(): ReactElement {
  const secret = useLocation().hash.slice(1);
  const navigate = useNavigate();
  return (
    <PublicPage title="You are invited" description="Choose a passphrase for your account.">
      {secret ? (
        <Form
          endpoint={api.session.acceptInvitation}
          fixed={{ secret }}
          check={passphrasesAgree}
          submit="Join"
          pending="Joining..."
          onDone={() => void navigate(HOME_PATH, { replace: true })}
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
