import { ApiError, type ApiClient, type LiveTimings } from '@parapet/api-client';
import { ApiProvider, LiveProvider, useCall } from '@parapet/api-client/react';
import { api } from '@parapet/core';
import { Box, useApp } from 'ink';
import type { ReactElement } from 'react';
import { KeyProvider, useKeys } from '../ui/keys/key-provider';
import { bind } from '../ui/keys/key-table';
import { failureMessage, LOADING, Message, type MessageText } from '../ui/message';
import type { Size } from '../ui/space';
import { Shell } from './shell';

const SMALLEST: Size = { width: 60, height: 18 };

const TOO_SMALL: MessageText = {
  title: 'The window is too small',
  hint: 'Make it 80×24 or larger.',
};

const SIGNED_OUT: MessageText = {
  title: 'You are not signed in',
  tone: 'medium',
  hint: 'The sign-in has ended, or the token was revoked. Press q, then sign in again.',
  command: 'parapet login',
};

function Blocked(props: { text: MessageText; size: Size; retry: () => void }): ReactElement {
  const { exit } = useApp();
  useKeys([bind('quit', () => exit()), bind('refresh', props.retry)]);
  return <Message {...props.text} size={props.size} />;
}

function Gate({ size }: { size: Size }): ReactElement {
  const { data: identity, error, refetch } = useCall(api.session.get);
  const blocked = (text: MessageText): ReactElement => (
    <Blocked text={text} size={size} retry={() => void refetch()} />
  );
  if (size.width < SMALLEST.width || size.height < SMALLEST.height) return blocked(TOO_SMALL);
  if (error instanceof ApiError && error.status === 401) return blocked(SIGNED_OUT);
  if (!identity) return blocked(error ? failureMessage(error) : LOADING);
  return <Shell identity={identity} size={size} />;
}

interface ConsoleProps {
  client: ApiClient;
  size: Size;
  timings?: Partial<LiveTimings>;
}

export function Console({ client, size, timings }: ConsoleProps): ReactElement {
  return (
    <ApiProvider client={client}>
      <LiveProvider timings={timings}>
        <KeyProvider>
          <Box flexDirection="column" {...size}>
            <Gate size={size} />
          </Box>
        </KeyProvider>
      </LiveProvider>
    </ApiProvider>
  );
}
