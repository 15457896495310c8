import { useCall, useWrite } from '@parapet/api-client/react';
import { api } from '@parapet/core';
import type { ReactElement } from 'react';
import { Badge } from '../../ui/badge';
import { Button } from '../../ui/button';
import { confirm } from '../../ui/confirm';
import { Copyable } from '../../ui/copy';
import { Card, Muted, Row, Stack } from '../../ui/layout';
import { Notice } from '../../ui/notice';
import { Loaded } from '../../ui/states';
import { toast, toastFailure } from '../../ui/toast';
import { ProviderForm } from './provider-form';

function TurnOff(): ReactElement {
  const remove = useWrite(api.singleSignOn.remove);
  async function turnOff(): Promise<void> {
    const question =
      'These settings are deleted, and everyone who came in by single sign-on is signed out.';
    if (!(await confirm({ question, action: 'Turn Off' }))) return;
    await remove.mutateAsync({}).then(
      () => toast({ title: 'Single sign-on is off' }),
      (error: unknown) => toastFailure('Could not turn single sign-on off', error),
    );
  }
  return (
    <Button small disabled={remove.isPending} onClick={() => void turnOff()}>
      Turn Off
    </Button>
  );
}

export function SingleSignOnTab(): ReactElement {
  const demo = useCall(api.system.info).data?.demo;
  const settings = useCall(api.singleSignOn.settings);
  if (demo) return <Notice tone="info">Single sign-on is off in demo mode.</Notice>;
  return (
    <Loaded query={settings}>
      {({ redirectUri, provider }) => (
        <Stack>
          <Card
            padded
            title="OpenID Connect"
            aside={
              <Row>
                <Badge
                  label={provider ? 'On' : 'Not set up'}
                  tone={provider ? 'good' : 'neutral'}
                />
                {provider && <TurnOff />}
              </Row>
            }
          >
            <Muted>
              At your identity provider, register Parapet as a web application with this redirect
              URI.
            </Muted>
            <Copyable text={redirectUri} label="redirect URI" />
          </Card>
          <ProviderForm key={JSON.stringify(provider)} stored={provider} />
        </Stack>
      )}
    </Loaded>
  );
}
