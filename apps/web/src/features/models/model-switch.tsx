import { modelsSentence } from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import { api } from '@parapet/core';
import type { ReactElement } from 'react';
import { LinkButton } from '../../ui/button';
import { Notice } from '../../ui/notice';
import { Loaded } from '../../ui/states';
import { SwitchCard } from '../../ui/switch-card';

export function ModelSwitch(): ReactElement {
  return (
    <Loaded query={useCall(api.models.settings)}>
      {({ enabled }) => (
        <SwitchCard
          title="AI Threat Detection"
          description="Statistical models read captures, network logs and sign-ins, on this server alone."
          link={{ to: '/ai-threat-detection?tab=models', label: 'View Models' }}
          isOn={enabled}
          endpoint={api.models.configure}
          field={{
            name: 'enabled',
            label: 'Run the models',
            hint: 'They see no events while it is off. Retraining a model makes up for that.',
          }}
          submit="Save AI Detection"
          saved={modelsSentence}
        />
      )}
    </Loaded>
  );
}

/** Keeps a quiet page from looking clean while nothing is being judged. */
export function ModelsOffNotice(): ReactElement | null {
  if (useCall(api.models.settings).data?.enabled !== false) return null;
  return (
    <Notice
      tone="medium"
      action={
        <LinkButton small to="/settings?tab=security">
          Settings
        </LinkButton>
      }
    >
      AI Threat Detection is off, so no model sees new events.
    </Notice>
  );
}
