import { useWrite } from '@parapet/api-client/react';
import { api, type User } from '@parapet/core';
import type { ReactElement } from 'react';
import { Button } from '../../ui/button';
import { confirm } from '../../ui/confirm';
import { Dialog } from '../../ui/modal';
import { toastFailure } from '../../ui/toast';
import { useViewer } from '../../ui/viewer';
import { InvitationLink } from './invite-user';

/** For a user who lost their passphrase, their second factor or their invitation. */
export function ResetCredentials({ user }: { user: User }): ReactElement | null {
  const { id, name, status, singleSignOn } = user;
  const reset = useWrite(api.users.reset);
  if (useViewer().identity.id === id || singleSignOn || status === 'disabled') return null;
  const invited = status === 'invited';
  const action = invited ? 'New Invitation' : 'Reset Credentials';

  async function press(): Promise<void> {
    const question = invited
      ? `Make a new link for ${name}? The earlier one stops working.`
      : `Remove the passphrase, passkeys and authenticator of ${name}, and end their sessions? You get a link with which they start again.`;
    if (!(await confirm({ question, action }))) return;
    reset.mutate(
      { params: { id } },
      { onError: (error) => toastFailure(`${action} failed`, error) },
    );
  }

  return (
    <>
      <Button disabled={reset.isPending} onClick={() => void press()}>
        {action}
      </Button>
      {reset.data && (
        <Dialog title={`New link for ${name}`} onClose={reset.reset}>
          <InvitationLink user={reset.data} onDone={reset.reset} />
        </Dialog>
      )}
    </>
  );
}
