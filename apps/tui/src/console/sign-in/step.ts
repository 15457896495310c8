import type { ApiClient } from '@parapet/api-client';
import type { SignedIn } from '@parapet/core';
import type { Size } from '../../ui/space';

/** What each way of signing in is given. */
export interface StepProps {
  client: ApiClient;
  username: string;
  size: Size;
  onSession: (session: SignedIn) => void;
  onBack: () => void;
}
