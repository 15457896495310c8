import { PolipusSignIn } from '@parapet/api-client';
import { SECOND, type PolipusState } from '@parapet/core';
import { useApp } from 'ink';
import {
  useEffect,
  useEffectEvent,
  useState,
  useSyncExternalStore,
  type ReactElement,
} from 'react';
import { challengeLines, progressLine } from '../../sign-in/challenge-lines';
import { whyItEnded } from '../../sign-in/steps';
import { faint, span, wrap, type Line } from '../../text/line';
import { useKeys } from '../../ui/keys/key-provider';
import { bind } from '../../ui/keys/key-table';
import { Lines } from '../../ui/lines';
import { useNow } from '../../ui/use-now';
import { Form } from './form';
import type { StepProps } from './step';

function Progress({ state }: { state: PolipusState }): ReactElement {
  const now = useNow(SECOND);
  const [started] = useState(now);
  return <Lines lines={[progressLine(state, now.getTime() - started.getTime())]} />;
}

// The full screen does not wrap by itself, and a link must not be cut short.
const unfold = (line: Line, width: number): Line[] =>
  line.length === 1 && line[0] && line[0].text.length > width
    ? wrap(line[0], width).map((part) => [part])
    : [line];

export function QrStep(
  props: StepProps & { hasEnded: boolean; onPassphrase: () => void },
): ReactElement {
  const { client, username, size, hasEnded, onSession, onBack, onPassphrase } = props;
  const { exit } = useApp();
  const [signIn] = useState(() => new PolipusSignIn(client));
  const flow = useSyncExternalStore(signIn.subscribe, signIn.current);
  const finish = useEffectEvent(onSession);
  useEffect(() => {
    void signIn.start(username);
    return () => signIn.reset();
  }, [signIn, username]);
  useEffect(() => {
    if (flow.state === 'success') finish(flow.session);
  }, [flow]);
  useKeys([
    bind('passphrase', onPassphrase),
    bind('newCode', () => void signIn.start(username)),
    bind('back', onBack),
    bind('quit', () => exit()),
  ]);

  if (flow.state === 'initial' && flow.failure) {
    const reason = span(whyItEnded(flow.failure), { tone: 'critical' });
    return <Form says={[reason, faint('Press r for a new code.')]} size={size} />;
  }
  if (!('challenge' in flow)) return <Form says={[faint('Signing in…')]} size={size} />;
  const waiting = { challenge: flow.challenge, username, server: client.server, hasEnded };
  const lines = challengeLines(
    waiting,
    { ...size, height: size.height - 1 },
    !process.env.NO_COLOR,
  );
  return (
    <>
      <Lines lines={lines.flatMap((line) => unfold(line, size.width))} />
      <Progress state={flow.state} />
    </>
  );
}
