import { useCall } from '@parapet/api-client/react';
import { api, pluralise, type Enrolled } from '@parapet/core';
import { LifeBuoy, RectangleEllipsis } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Card, Stack } from '../../ui/layout';
import { Dialog } from '../../ui/modal';
import { RowItem, Rows } from '../../ui/rows';
import { Loaded } from '../../ui/states';
import { AuthenticatorApp } from './authenticator-app';
import { ChangePassphrase } from './change-passphrase';
import { PasskeyList } from './passkey-list';
import { RecoveryCodes, WHY_RECOVERY_CODES } from './recovery-codes';
import { WriteButton } from './write-button';

/** Every way in which the viewer can sign in. */
export function OwnCredentials(): ReactElement {
  const [codes, setCodes] = useState<string[]>([]);
  const showCodes = ({ recoveryCodes }: Enrolled): void => setCodes(recoveryCodes);
  const hideCodes = (): void => setCodes([]);
  return (
    <Stack>
      <Loaded query={useCall(api.credentials.get)}>
        {({ password, totp, passkeys, recoveryCodesLeft }) => (
          <>
            <PasskeyList passkeys={passkeys} onEnrolled={showCodes} />
            <Card title="Passphrase and codes">
              <Rows>
                {password && (
                  <RowItem
                    before={<RectangleEllipsis />}
                    title="Passphrase"
                    detail={
                      totp || passkeys.length > 0
                        ? 'It signs you in only together with a code.'
                        : 'It signs you in by itself, until you add a passkey or an app.'
                    }
                    after={<ChangePassphrase />}
                  />
                )}
                <AuthenticatorApp on={totp} onEnrolled={showCodes} />
                {(totp || passkeys.length > 0) && (
                  <RowItem
                    before={<LifeBuoy />}
                    title="Recovery codes"
                    detail={`${pluralise(recoveryCodesLeft, 'code')} left. Each works once.`}
                    after={
                      <WriteButton
                        endpoint={api.credentials.renewRecoveryCodes}
                        label="Replace"
                        question="Replace your recovery codes? Those that you saved will stop working."
                        onDone={showCodes}
                      />
                    }
                  />
                )}
              </Rows>
            </Card>
          </>
        )}
      </Loaded>
      {codes.length > 0 && (
        <Dialog
          title="Save your recovery codes"
          description={WHY_RECOVERY_CODES}
          onClose={hideCodes}
        >
          <RecoveryCodes codes={codes} onDone={hideCodes} />
        </Dialog>
      )}
    </Stack>
  );
}
