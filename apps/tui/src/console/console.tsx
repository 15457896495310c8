import { ApiError, type ApiClient, type LiveTimings } from '@parapet/api-client';
import { ApiProvider, LiveProvider, useCall } from '@parapet/api-client/react';
import { api } from '@parapet/core';
import { Box, useApp } from 'ink';
import { useEffect, useState, type ReactElement } from 'react';
import type { Line } from '../text/line';
import { KeyProvider, useKeys } from '../ui/keys/key-provider';
import { bind } from '../ui/keys/key-table';
import { failureMessage, LOADING, Message, type MessageText } from '../ui/message';
import type { Size } from '../ui/space';
import { Shell } from './shell';
import { SignInScreen } from './sign-in/sign-in-screen';
import { takeSession, type Entry } from './sign-in/take-session';

const SMALLEST: Size = { width: 60, height: 18 };

const TOO_SMALL: MessageText = {
  title: 'The window is too small',
  hint: 'Make it 80×24 or larger.',
};

function Blocked(props: { text: MessageText; size: Size; retry: () => void }): ReactElement {
  const { exit } = useApp();
  useKeys([bind('quit', () => exit()), bind('refresh', props.retry)]);
  return <Message {...props.text} size={props.size} />;
}

interface GateProps {
  size: Size;
  greeting: Line | null;
  /** With the name of the user whose session ended, if there was one. */
  onSignedOut: (username: string) => void;
}

function Gate({ size, greeting, onSignedOut }: GateProps): ReactElement {
  const { data: identity, error, refetch } = useCall(api.session.get);
  const isSignedOut = error instanceof ApiError && error.status === 401;
  const username = identity?.kind === 'user' ? identity.name : '';
  useEffect(() => {
    if (isSignedOut) onSignedOut(username);
  }, [isSignedOut, onSignedOut, username]);

  const blocked = (text: MessageText): ReactElement => (
    <Blocked text={text} size={size} retry={() => void refetch()} />
  );
  if (size.width < SMALLEST.width || size.height < SMALLEST.height) return blocked(TOO_SMALL);
  if (isSignedOut) return blocked(LOADING);
  if (!identity) return blocked(error ? failureMessage(error) : LOADING);
  return <Shell identity={identity} size={size} greeting={greeting} />;
}

export interface ConsoleProps {
  client: ApiClient;
  size: Size;
  timings?: Partial<LiveTimings>;
  /** Stores a sign-in that was made in the console. */
  remember: (client: ApiClient) => void;
}

export function Console({ size, timings, remember, ...first }: ConsoleProps): ReactElement {
  const [client, setClient] = useState(first.client);
  const [greeting, setGreeting] = useState<Line | null>(null);
  const [signedOut, setSignedOut] = useState<string | null>(null);
  const enter = ({ client: signedIn, notice }: Entry): void => {
    setClient(signedIn);
    setGreeting(notice);
    setSignedOut(null);
  };
  return (
    <KeyProvider>
      <Box flexDirection="column" {...size}>
        {signedOut === null ? (
          <ApiProvider client={client}>
            <LiveProvider timings={timings}>
              <Gate size={size} greeting={greeting} onSignedOut={setSignedOut} />
            </LiveProvider>
          </ApiProvider>
        ) : (
          <SignInScreen
            client={client}
            endedFor={signedOut}
            size={size}
            onSession={async (session) => enter(await takeSession(client, session, remember))}
          />
        )}
      </Box>
    </KeyProvider>
  );
}
