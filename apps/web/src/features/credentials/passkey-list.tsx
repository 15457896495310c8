import { api, type Enrolled, type Passkey } from '@parapet/core';
import { Fingerprint, Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import { DialogButton } from '../../ui/dialog-button';
import { Card, Row } from '../../ui/layout';
import { Notice } from '../../ui/notice';
import { RowItem, Rows } from '../../ui/rows';
import { Empty } from '../../ui/states';
import { Ago } from '../../ui/time';
import { toast } from '../../ui/toast';
import { usePasskeyObstacle } from '../sign-in/passkeys';
import { PasskeyForm } from './passkey-form';
import { WriteButton } from './write-button';

function PasskeyRow({ id, name, createdAt, lastUsedAt }: Passkey): ReactElement {
  return (
    <RowItem
      before={<Fingerprint />}
      title={name}
      detail={
        <Row>
          <span>
            Added: <Ago time={createdAt} />
          </span>
          <span>Last used: {lastUsedAt ? <Ago time={lastUsedAt} /> : 'Never'}</span>
        </Row>
      }
      after={
        <WriteButton
          endpoint={api.credentials.removePasskey}
          params={{ id }}
          label="Remove"
          question={`Remove the passkey "${name}"? It will no longer sign you in.`}
          onDone={() => toast({ title: `Removed ${name}` })}
        />
      }
    />
  );
}

export function PasskeyList(props: {
  passkeys: Passkey[];
  onEnrolled: (enrolled: Enrolled) => void;
}): ReactElement {
  const { passkeys, onEnrolled } = props;
  const obstacle = usePasskeyObstacle();
  const add = (
    <DialogButton
      small
      icon={Plus}
      label="Add Passkey"
      description="Your browser asks where to keep it: this device, a phone or a security key."
      needs={{ access: 'user' }}
    >
      {(close) => (
        <PasskeyForm
          onCancel={close}
          onDone={(enrolled) => {
            close();
            toast({ title: 'Passkey added' });
            onEnrolled(enrolled);
          }}
        />
      )}
    </DialogButton>
  );
  return (
    <Card title="Passkeys" aside={!obstacle && add}>
      {obstacle && (
        <Notice banner tone="info">
          {obstacle}
        </Notice>
      )}
      {passkeys.length === 0 ? (
        <Empty
          icon={Fingerprint}
          title="No passkeys"
          hint="A passkey signs you in with your fingerprint, face or security key, and cannot be phished."
        />
      ) : (
        <Rows>
          {passkeys.map((passkey) => (
            <PasskeyRow key={passkey.id} {...passkey} />
          ))}
        </Rows>
      )}
    </Card>
  );
}
