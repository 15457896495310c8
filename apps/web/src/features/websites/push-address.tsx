import { renewPushUrlQuestion } from '@parapet/api-client';
import { useWrite } from '@parapet/api-client/react';
import { api, type Website } from '@parapet/core';
import { KeyRound } from 'lucide-react';
import type { ReactElement } from 'react';
import { Button } from '../../ui/button';
import { confirm } from '../../ui/confirm';
import { Copyable } from '../../ui/copy';
import { Dialog } from '../../ui/modal';
import { ShownOnce } from '../../ui/shown-once';
import { createStore } from '../../ui/store';
import { toastFailure } from '../../ui/toast';
import { useMay } from '../../ui/viewer';

// Outside any dialog: the button that added the first monitor goes with the empty state.
const shown = createStore<{ name: string; pushUrl: string } | null>(null);

/** Shows a monitor's new address, if it was given one. */
export function showPushAddress({ name, pushUrl }: Pick<Website, 'name' | 'pushUrl'>): void {
  if (pushUrl) shown.set({ name, pushUrl });
}

export function PushAddressDialog(): ReactElement | null {
  const address = shown.useValue();
  if (!address) return null;
  const close = (): void => shown.set(null);
  return (
    <Dialog title="Push address" description={address.name} onClose={close}>
      <ShownOnce
        secret={address.pushUrl}
        label="address"
        onDone={close}
        usage={
          <>
            <p>
              End your job with this line. To report a failure, add{' '}
              <code>?status=down&msg=why</code> to the address.
            </p>
            <Copyable text={`curl -fsS --retry 3 '${address.pushUrl}'`} label="command" />
          </>
        }
      >
        Whoever has this address can report for the monitor.
      </ShownOnce>
    </Dialog>
  );
}

export function RenewPushAddressButton({ site }: { site: Website }): ReactElement | null {
  const renew = useWrite(api.websites.renewPushUrl);
  if (!useMay()(api.websites.renewPushUrl, site) || site.type !== 'push') return null;

  async function ask(): Promise<void> {
    if (!(await confirm({ question: renewPushUrlQuestion(site), action: 'Renew' }))) return;
    try {
      showPushAddress({ ...site, ...(await renew.mutateAsync({ params: { id: site.id } })) });
    } catch (error) {
      toastFailure('Could not renew the address', error);
    }
  }

  return (
    <Button icon={KeyRound} onClick={() => void ask()}>
      Renew address
    </Button>
  );
}
