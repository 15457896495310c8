import { ApiError, code, countryName, text } from '@parapet/api-client';
import { useCall, useClient } from '@parapet/api-client/react';
import { api, type ApprovalRequest, type FieldErrors } from '@parapet/core';
import { useState, type ReactElement } from 'react';
import { Button } from '../../ui/button';
import { CountryCredit } from '../../ui/country-credit';
import { Facts } from '../../ui/facts';
import { InputField } from '../../ui/form/fields';
import { Form } from '../../ui/form/form';
import { Notice } from '../../ui/notice';
import { toastFailure } from '../../ui/toast';
import { SingleSignOnButton } from '../single-sign-on/single-sign-on-button';
import { Countdown } from './countdown';
import { askPasskey, usePasskeyObstacle } from './passkeys';
import { PassphraseField } from './passphrase-login';
import { useSecondFactor } from './second-factor';
import styles from './sign-in.module.css';

export type Ending = 'approved' | 'denied' | 'locked' | 'ended';

/** The ending that a refusal amounts to, if nothing more can be tried after it. */
export function endingOf(error: unknown): Ending | null {
  if (!(error instanceof ApiError)) return null;
  if (error.code === 'challenge_denied') return 'locked';
  return error.code === 'challenge_ended' ? 'ended' : null;
}

function Asker({ request }: { request: ApprovalRequest }): ReactElement {
  const { polipusUserId, device, ipAddress, sameAddress, location, expiresAt } = request;
  return (
    <div className={styles.asker}>
      <Facts
        facts={{
          Account: text(polipusUserId),
          Client: text(device),
          Address: code(ipAddress),
          Network: text(
            sameAddress ? 'Same address as this device' : 'Not the address of this device',
          ),
          Country: text(countryName(location)),
        }}
      />
      {location && <CountryCredit />}
      <Countdown expiresAt={expiresAt} />
    </div>
  );
}

// Checked before the passkey prompt opens, so that nobody is asked for a fingerprint in vain.
function shortCodeTyped({ shortCode }: Record<string, unknown>): FieldErrors {
  return String(shortCode).trim()
    ? {}
    : { shortCode: ['Type the code that the waiting screen shows'] };
}

/** Who asks to be let in, and the means to approve or deny. */
export function Approval(props: {
  secret: string;
  request: ApprovalRequest;
  onEnd: (ending: Ending) => void;
}): ReactElement {
  const { secret, request, onEnd } = props;
  const client = useClient();
  const demo = useCall(api.system.info).data?.demo;
  const obstacle = usePasskeyObstacle();
  const secondFactor = useSecondFactor();
  const [prefersPassphrase, setPrefersPassphrase] = useState(false);
  const [shortCode, setShortCode] = useState('');
  const byPasskey = !obstacle && !prefersPassphrase;

  function ends(error: unknown): boolean {
    const ending = endingOf(error);
    if (ending) onEnd(ending);
    return ending !== null;
  }

  function deny(): void {
    client.call(api.polipus.deny, { body: { secret } }).then(
      () => onEnd('denied'),
      (error: unknown) => ends(error) || toastFailure('Could not deny', error),
    );
  }

  return (
    <div className={styles.steps}>
      <Asker request={request} />
      <Notice tone="medium">
        <strong>Deny this if you did not start it yourself</strong>, or if someone sent you the link
        or the code. Approving lets that client in as you.
      </Notice>
      {obstacle && <Notice tone="info">{obstacle} Use your passphrase instead.</Notice>}
      {demo && !byPasskey && <Notice tone="info">In demo mode, any passphrase will work.</Notice>}
      <Form
        endpoint={api.polipus.approve}
        fixed={{ secret }}
        check={shortCodeTyped}
        gather={byPasskey ? async () => ({ passkey: await askPasskey(request) }) : undefined}
        submit={byPasskey ? 'Approve with a passkey' : 'Approve'}
        pending="Verifying..."
        onRefused={(error) => ends(error) || secondFactor.onRefused(error)}
        onDone={() => onEnd('approved')}
      >
        <InputField
          name="shortCode"
          label="Code on the waiting screen"
          inputMode="numeric"
          value={shortCode}
          onChange={({ target }) => setShortCode(target.value)}
        />
        {!byPasskey && <PassphraseField />}
        {!byPasskey && secondFactor.field}
      </Form>
      <div className={styles.otherWays}>
        <SingleSignOnButton approval={() => ({ secret, shortCode })} />
        <Button onClick={deny}>Deny</Button>
        {!obstacle && (
          <Button variant="quiet" onClick={() => setPrefersPassphrase(byPasskey)}>
            {byPasskey ? 'Use my passphrase instead' : 'Use a passkey instead'}
          </Button>
        )}
      </div>
    </div>
  );
}
