import { useCall } from '@parapet/api-client/react';
import { api } from '@parapet/core';
import { useState, type ReactElement } from 'react';
import { useLocation } from 'react-router-dom';
import { PasskeyOffer } from '../features/credentials/passkey-offer';
import { NewPassphraseFields, passphrasesAgree } from '../features/session/new-passphrase';
import { LinkButton } from '../ui/button';
import { InputField } from '../ui/form/fields';
import { Form } from '../ui/form/form';
import { Notice } from '../ui/notice';
import { PublicPage } from '../ui/public-page';

export default function SetupPage(): ReactElement {
  const secret = useLocation().hash.slice(1);
  const { data: system } = useCall(api.system.info);
  const [created, setCreated] = useState(false);

  if (created) return <PasskeyOffer />;
  if (system?.setupNeeded === false) {
    return (
      <PublicPage
        title="Already set up"
        description="This install has its administrator, so the link no longer works."
      >
        <LinkButton variant="primary" to="/login">
          Sign in
        </LinkButton>
      </PublicPage>
    );
  }
  return (
    <PublicPage title="Welcome to Parapet" description="Create the administrator of this install.">
      {secret ? (
        <Form
          endpoint={api.setup.complete}
          fixed={{ secret }}
          check={passphrasesAgree}
          submit="Create Administrator"
          pending="Creating..."
          onDone={() => setCreated(true)}
        >
          <InputField
            name="username"
            label="Username"
            autoComplete="username"
            autoCapitalize="off"
            autoFocus
          />
          <NewPassphraseFields />
          <InputField name="organisation" label="Organisation (optional)" required={false} />
        </Form>
      ) : (
        <Notice tone="medium">
          The link is incomplete. Open the whole link that <code>parapet serve</code> printed, with
          the part after the #.
        </Notice>
      )}
    </PublicPage>
  );
}
