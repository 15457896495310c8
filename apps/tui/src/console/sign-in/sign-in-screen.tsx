import type { ApiClient } from '@parapet/api-client';
import { messageOf, type SignedIn } from '@parapet/core';
import { Box, useApp } from 'ink';
import { useEffect, useState, type ReactElement } from 'react';
import { asStranger, needsSetup, NO_ADMINISTRATOR } from '../../sign-in/steps';
import { faint, span } from '../../text/line';
import { bind } from '../../ui/keys/key-table';
import { inside } from '../../ui/panel';
import type { Size } from '../../ui/space';
import { TextInput } from '../../ui/text-input';
import { Footer } from '../footer';
import { Form } from './form';
import { PassphraseStep } from './passphrase-step';
import { QrStep } from './qr-step';

interface SignInProps {
  client: ApiClient;
  /** The user whose session just ended; empty when there was none. */
  endedFor: string;
  size: Size;
  onSession: (session: SignedIn) => Promise<void>;
}

export function SignInScreen({ client, endedFor, size, onSession }: SignInProps): ReactElement {
  const { exit } = useApp();
  const [username, setUsername] = useState(endedFor);
  const [step, setStep] = useState<'username' | 'qr' | 'passphrase'>(endedFor ? 'qr' : 'username');
  const [reason, setReason] = useState(
    endedFor ? 'Your session has ended.' : 'You are not signed in.',
  );
  useEffect(() => {
    if (endedFor) return;
    needsSetup(client).then(
      (isNeeded) => isNeeded && setReason(NO_ADMINISTRATOR),
      (error: unknown) => setReason(messageOf(error)),
    );
  }, [client, endedFor]);

  const body = { ...size, height: size.height - 1 };
  const shared = {
    client: asStranger(client),
    username,
    size: body,
    onBack: () => setStep('username'),
    onSession(session: SignedIn): void {
      onSession(session).catch((error: unknown) => {
        setReason(messageOf(error));
        setStep('username');
      });
    },
  };
  const begin = (typed: string): void => {
    setUsername(typed.trim());
    if (typed.trim()) setStep('qr');
  };
  const next = faint(`Next comes a QR code for ${client.server}, or your passphrase.`);
  return (
    <>
      <Box {...body} flexDirection="column" overflow="hidden">
        {step === 'qr' && (
          <QrStep
            {...shared}
            hasEnded={username === endedFor}
            onPassphrase={() => setStep('passphrase')}
          />
        )}
        {step === 'passphrase' && <PassphraseStep {...shared} />}
        {step === 'username' && (
          <Form says={[span(reason, { tone: 'medium' }), next]} size={body}>
            <TextInput
              label="Username:"
              initial={username}
              width={inside(body).width}
              onDone={begin}
              cancel={{ ...bind('quit', () => exit()), keys: ['escape'] }}
            />
          </Form>
        )}
      </Box>
      <Footer notice={null} width={size.width} />
    </>
  );
}
