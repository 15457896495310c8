import { api, type Enrolled, type ResponseOf } from '@parapet/core';
import { Smartphone } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Badge } from '../../ui/badge';
import { Copyable } from '../../ui/copy';
import { InputField } from '../../ui/form/fields';
import { Form } from '../../ui/form/form';
import { Dialog } from '../../ui/modal';
import { QrCode } from '../../ui/qr-code';
import { RowItem } from '../../ui/rows';
import { toast } from '../../ui/toast';
import { WriteButton } from './write-button';

const { beginTotp, addTotp, removeTotp } = api.credentials;

export function AuthenticatorApp(props: {
  on: boolean;
  onEnrolled: (enrolled: Enrolled) => void;
}): ReactElement {
  const [offer, setOffer] = useState<ResponseOf<typeof beginTotp> | null>(null);
  const close = (): void => setOffer(null);
  return (
    <>
      <RowItem
        before={<Smartphone />}
        title="Authenticator app"
        detail="A six-digit code after your passphrase. It works where passkeys cannot."
        after={
          props.on ? (
            <>
              <Badge label="On" tone="good" />
              <WriteButton
                endpoint={removeTotp}
                label="Turn Off"
                question="Turn the authenticator app off? Its codes will no longer sign you in."
                onDone={() => toast({ title: 'The authenticator app is off' })}
              />
            </>
          ) : (
            <WriteButton endpoint={beginTotp} label="Set Up" onDone={setOffer} />
          )
        }
      />
      {offer && (
        <Dialog
          title="Set up an authenticator app"
          description="Scan the code with the app, or type the secret into it."
          onClose={close}
        >
          <QrCode text={offer.uri} label="QR code for the authenticator app" />
          <Copyable text={offer.secret} label="secret" />
          <Form
            endpoint={addTotp}
            fixed={{ ticket: offer.ticket }}
            submit="Turn On"
            pending="Verifying..."
            onCancel={close}
            onDone={(enrolled) => {
              close();
              toast({ title: 'The authenticator app is on' });
              props.onEnrolled(enrolled);
            }}
          >
            <InputField
              name="code"
              label="Code from the app"
              inputMode="numeric"
              autoComplete="one-time-code"
            />
          </Form>
        </Dialog>
      )}
    </>
  );
}
