import { useWrite } from '@parapet/api-client/react';
import { api, pluralise } from '@parapet/core';
import { Rss } from 'lucide-react';
import type { ReactElement } from 'react';
import { Button, type ButtonProps } from '../../ui/button';
import { toast, toastFailure } from '../../ui/toast';

export function EnableRecommendedButton(props: ButtonProps): ReactElement {
  const { mutateAsync, isPending } = useWrite(api.sources.enableRecommended);
  const enable = (): Promise<void> =>
    mutateAsync({ body: {} }).then(
      (sources) =>
        toast({
          title: `Turned on ${pluralise(sources.length, 'source')}`,
          description: 'The Sources page shows how their first fetches go.',
        }),
      (error: unknown) => toastFailure('The sources were not turned on', error),
    );
  return <Button icon={Rss} disabled={isPending} onClick={() => void enable()} {...props} />;
}
