import { messageOf } from '@parapet/core';
import { useState, type ReactElement } from 'react';
import { sendPassphrase, wasRefusedFor } from '../../sign-in/steps';
import { faint, span, type Span } from '../../text/line';
import { bind } from '../../ui/keys/key-table';
import { inside } from '../../ui/panel';
import { TextInput } from '../../ui/text-input';
import { Form } from './form';
import type { StepProps } from './step';

export function PassphraseStep(props: StepProps): ReactElement {
  const { client, username, size, onSession, onBack } = props;
  /** Kept only while the server waits for the second factor. */
  const [password, setPassword] = useState<string>();
  const [says, setSays] = useState<Span[]>([]);
  const [isSending, setIsSending] = useState(false);

  const send = (typed: string): void => {
    const given = password === undefined ? { password: typed } : { password, code: typed };
    setIsSending(true);
    setSays([faint('Signing in…')]);
    sendPassphrase(client, { username, ...given }).then(onSession, (error: unknown) => {
      const needsCode = wasRefusedFor('second_factor_needed', error);
      if (needsCode) setPassword(given.password);
      setSays([span(messageOf(error), needsCode ? {} : { tone: 'critical' })]);
      setIsSending(false);
    });
  };
  return (
    <Form says={[span(`Sign in as ${username}`, { bold: true }), ...says]} size={size}>
      {!isSending && (
        <TextInput
          label={password === undefined ? 'Passphrase:' : 'Code:'}
          secret
          width={inside(size).width}
          onDone={send}
          cancel={bind('back', onBack)}
        />
      )}
    </Form>
  );
}
