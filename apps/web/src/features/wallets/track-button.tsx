import { trackingSentence } from '@parapet/api-client';
import { api } from '@parapet/core';
import type { ReactElement } from 'react';
import { Button } from '../../ui/button';
import { toast, toastFailure } from '../../ui/toast';
import { useUrlState } from '../../ui/url-state';
import { useMay } from '../../ui/viewer';
import { useAnalysis } from './use-analysis';
import { WALLET_PARAMETER } from './wallet-paths';

export function OpenWallet({ id, small }: { id: string; small?: boolean }): ReactElement {
  const url = useUrlState();
  const open = (): void => url.set({ [WALLET_PARAMETER]: id, selected: null, show: null });
  return (
    <Button small={small} onClick={open}>
      Open Wallet
    </Button>
  );
}

/** For an address that was only come across. Once it is tracked, the button opens its wallet. */
export function TrackButton({ address }: { address: string }): ReactElement | null {
  const { data, mutate, isPending } = useAnalysis();
  const walletId = data?.analyses[0]?.walletId;
  if (!useMay()(api.cryptoWallets.update)) return null;
  if (walletId) return <OpenWallet small id={walletId} />;
  const track = (): void =>
    mutate(address, {
      onSuccess: ({ analyses: [one] }) => one && toast({ title: trackingSentence(one) }),
      onError: (error) => toastFailure('Could not track it', error),
    });
  return (
    <Button small aria-disabled={isPending} onClick={track}>
      Track
    </Button>
  );
}
