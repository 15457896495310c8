import { api, messageOf, SECOND } from '@parapet/core';
import { useEffect, useEffectEvent, useState, type ReactElement } from 'react';
import { InputField, ProseField } from '../../ui/form/fields';
import { Form } from '../../ui/form/form';
import { Pair } from '../../ui/layout';
import { toast } from '../../ui/toast';

const CONFIRMATION_TIME = 3 * SECOND;

const FORMS = {
  contact: {
    field: { name: 'company', label: 'Company Name', autoComplete: 'organization' },
    submit: 'Send Message',
  },
  support: { field: { name: 'subject', label: 'Subject' }, submit: 'Submit Request' },
};

/** Whether a confirmation is showing, and the way to show it. Leaving the page cancels `after`. */
export function useConfirmation(after?: () => void): [boolean, () => void] {
  const [showing, setShowing] = useState(false);
  const end = useEffectEvent(after ?? (() => setShowing(false)));
  useEffect(() => {
    if (!showing) return undefined;
    const timer = setTimeout(() => end(), CONFIRMATION_TIME);
    return () => clearTimeout(timer);
  }, [showing]);
  return [showing, () => setShowing(true)];
}

/** Ends a promise to answer, with a time only if the operator has given one. */
export function within(responseTime: string): string {
  return responseTime ? `within ${responseTime}` : 'by e-mail';
}

function announceFailure(error: unknown): boolean {
  const description = messageOf(error) || 'Please try again later.';
  toast({ title: 'Failed to send message', description, destructive: true });
  return false;
}

export function MessageForm(props: { to: keyof typeof FORMS; onSent: () => void }): ReactElement {
  const { field, submit } = FORMS[props.to];
  return (
    <Form
      endpoint={api.messages[props.to]}
      submit={submit}
      pending="Sending..."
      onDone={props.onSent}
      onRefused={announceFailure}
    >
      <Pair>
        <InputField name="name" label="Full Name" autoComplete="name" />
        <InputField name="email" label="Email Address" type="email" autoComplete="email" />
      </Pair>
      <InputField {...field} />
      <ProseField name="message" label="Message" rows={6} required />
    </Form>
  );
}
