import { testChannel } from '@parapet/api-client';
import { useRowAction } from '@parapet/api-client/react';
import { messageOf, type Channel } from '@parapet/core';
import { Send } from 'lucide-react';
import type { ReactElement } from 'react';
import { Button } from '../../ui/button';
import { toast } from '../../ui/toast';

/** Disabled until there is a channel to test. */
export function TestButton({ channel }: { channel?: Channel }): ReactElement {
  const { mutateAsync, isPending } = useRowAction<Channel>();
  const send = (item: Channel): Promise<unknown> =>
    mutateAsync({ action: testChannel, item }).then(
      (title) => toast({ title }),
      (error: unknown) =>
        toast({ title: 'The test failed', description: messageOf(error), destructive: true }),
    );
  return (
    <Button
      icon={Send}
      disabled={!channel || isPending}
      onClick={() => channel && void send(channel)}
    >
      {isPending ? 'Sending...' : testChannel.label}
    </Button>
  );
}
