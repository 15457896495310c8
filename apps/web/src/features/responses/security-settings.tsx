import { switchSentence } from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import { api } from '@parapet/core';
import type { ReactElement } from 'react';
import { Loaded } from '../../ui/states';
import { SwitchCard } from '../../ui/switch-card';

export function SecuritySettings(): ReactElement {
  return (
    <Loaded query={useCall(api.responses.settings)}>
      {({ automatic }) => (
        <SwitchCard
          title="Automatic Threat Response"
          description="A rule or another detector may block an address for a time, or call a webhook. It never acts against an allowed, known-good or private address."
          link={{ to: '/threats?tab=responses', label: 'View Responses' }}
          isOn={automatic}
          endpoint={api.responses.configure}
          field={{
            name: 'automatic',
            label: 'Let detectors act',
            hint: 'Turning it off leaves blocks in force until they expire.',
          }}
          submit="Save Configuration"
          saved={switchSentence}
        />
      )}
    </Loaded>
  );
}
