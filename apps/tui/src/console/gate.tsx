import { ApiError } from '@parapet/api-client';
import { queryKey, useClient } from '@parapet/api-client/react';
import { api, type Identity } from '@parapet/core';
import { useQuery } from '@tanstack/react-query';
import { Box, useApp } from 'ink';
import { Activity, useEffect, type ReactElement, type ReactNode } from 'react';
import { useKeys } from '../ui/keys/key-provider';
import { bind } from '../ui/keys/key-table';
import { failureMessage, LOADING, Message, type MessageText } from '../ui/message';
import type { Size } from '../ui/space';

const SMALLEST: Size = { width: 60, height: 18 };

const TOO_SMALL: MessageText = {
  title: 'The window is too small',
  hint: 'Make it 80×24 or larger.',
};

/** What is set aside takes no keys and makes no calls, but keeps its place and its typing. */
export function Aside({ when, children }: { when: boolean; children: ReactNode }): ReactElement {
  return (
    <Activity mode={when ? 'hidden' : 'visible'}>
      <Box flexDirection="column" flexShrink={0}>
        {children}
      </Box>
    </Activity>
  );
}

function Blocked(props: { text: MessageText; size: Size; retry: () => void }): ReactElement {
  const { exit } = useApp();
  useKeys([bind('quit', () => exit()), bind('refresh', props.retry)]);
  return <Message {...props.text} size={props.size} />;
}

interface GateProps {
  size: Size;
  /** Who is there, if that was asked before the console opened. */
  known?: Identity;
  /** A refusal from before this time was of an earlier sign-in. */
  signedInAt: number;
  /** With the name of the user whose session ended, if there was one. */
  onSignedOut: (username: string) => void;
  children: (identity: Identity, size: Size) => ReactNode;
}

/** Lets the console through once it is known who is there, and the window is large enough. */
export function Gate({ size, known, signedInAt, onSignedOut, children }: GateProps): ReactElement {
  const client = useClient();
  const {
    data: identity,
    error,
    errorUpdatedAt,
    refetch,
  } = useQuery({
    queryKey: queryKey(api.session.get),
    queryFn: () => client.call(api.session.get),
    initialData: known,
  });
  const isSignedOut =
    error instanceof ApiError && error.status === 401 && errorUpdatedAt > signedInAt;
  const username = identity?.kind === 'user' ? identity.name : '';
  useEffect(() => {
    if (isSignedOut) onSignedOut(username);
  }, [isSignedOut, onSignedOut, username]);

  const blocked = (text: MessageText): ReactElement => (
    <Blocked text={text} size={size} retry={() => void refetch()} />
  );
  if (!identity) return blocked(error && !isSignedOut ? failureMessage(error) : LOADING);
  const isTooSmall = size.width < SMALLEST.width || size.height < SMALLEST.height;
  return (
    <>
      {isTooSmall && blocked(TOO_SMALL)}
      <Aside when={isTooSmall}>{children(identity, isTooSmall ? SMALLEST : size)}</Aside>
    </>
  );
}
