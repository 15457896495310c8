import type { ApiClient, LiveTimings } from '@parapet/api-client';
import { ApiProvider, LiveProvider } from '@parapet/api-client/react';
import type { Identity } from '@parapet/core';
import { Box } from 'ink';
import { lazy, Suspense, useState, type ReactElement } from 'react';
import type { Line } from '../text/line';
import { KeyProvider } from '../ui/keys/key-provider';
import type { Size } from '../ui/space';
import { Aside, Gate } from './gate';
import { Shell } from './shell';
import { takeSession, type Entry } from './sign-in/take-session';
import type { Start } from './use-navigation';
import type { Servers } from './use-switching';

const SignInScreen = lazy(async () => ({
  default: (await import('./sign-in/sign-in-screen')).SignInScreen,
}));

export interface ConsoleProps {
  client: ApiClient;
  identity?: Identity;
  size: Size;
  timings?: Partial<LiveTimings>;
  /** The dashboard, unless this says otherwise. */
  start?: Start;
  servers?: Servers;
  /** Stores a sign-in that was made in the console. */
  remember: (client: ApiClient) => void;
}

/** One person's stay in one organisation. It outlasts their sign-ins. */
interface Visit {
  client: ApiClient;
  identity?: Identity;
  renewed?: ApiClient;
  signedInAt?: number;
  greeting?: Line;
}

export function Console({
  size,
  timings,
  remember,
  servers,
  ...first
}: ConsoleProps): ReactElement {
  const [visit, setVisit] = useState<Visit>({ client: first.client, identity: first.identity });
  const [start, setStart] = useState(first.start);
  const [signedOut, setSignedOut] = useState<string | null>(null);
  const { renewed: client = visit.client, signedInAt = 0, greeting = null } = visit;
  const enter = ({ client: signedIn, name, notice }: Entry): void => {
    const goesOn =
      name === signedOut && signedIn.options.organisation === client.options.organisation;
    const clients = goesOn ? { client: visit.client, renewed: signedIn } : { client: signedIn };
    setVisit({ ...clients, signedInAt: Date.now(), greeting: notice });
    setSignedOut(null);
  };
  const switchTo = (other: ApiClient, view: Start): void => {
    setVisit({ client: other });
    setStart(view);
  };
  return (
    <KeyProvider>
      <Box flexDirection="column" {...size}>
        <Aside when={signedOut !== null}>
          <ApiProvider client={visit.client} renewed={visit.renewed}>
            <LiveProvider timings={timings}>
              <Gate
                size={size}
                known={visit.identity}
                signedInAt={signedInAt}
                onSignedOut={setSignedOut}
              >
                {(identity, room) => (
                  <Shell
                    identity={identity}
                    size={room}
                    greeting={greeting}
                    start={start}
                    servers={servers}
                    onSwitch={switchTo}
                  />
                )}
              </Gate>
            </LiveProvider>
          </ApiProvider>
        </Aside>
        {signedOut !== null && (
          <Suspense>
            <SignInScreen
              client={client}
              endedFor={signedOut}
              size={size}
              onSession={async (session) => enter(await takeSession(client, session, remember))}
            />
          </Suspense>
        )}
      </Box>
    </KeyProvider>
  );
}
