import type { CallInput } from '@parapet/api-client';
import { useWrite } from '@parapet/api-client/react';
import type { Endpoint, ResponseOf } from '@parapet/core';
import type { ReactElement } from 'react';
import { Button } from '../../ui/button';
import { confirm } from '../../ui/confirm';
import { toastFailure } from '../../ui/toast';

/** One call with nothing to type. With a `question` that names what would be lost, it asks first. */
export function WriteButton<E extends Endpoint>(props: {
  endpoint: E;
  params?: Record<string, string>;
  label: string;
  question?: string;
  onDone: (response: ResponseOf<E>) => void;
}): ReactElement {
  const { endpoint, params, label, question, onDone } = props;
  const write = useWrite(endpoint);

  async function run(): Promise<void> {
    if (question && !(await confirm({ question, action: label }))) return;
    try {
      onDone(await write.mutateAsync({ params } as unknown as CallInput<E>));
    } catch (error) {
      toastFailure(`${label} failed`, error);
    }
  }

  return (
    <Button small disabled={write.isPending} onClick={() => void run()}>
      {label}
    </Button>
  );
}
