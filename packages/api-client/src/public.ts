// What other people's scripts get from `parapet/client`. Whatever is released here keeps working.
export { api } from '@parapet/core';
export type {
  Alert,
  Case,
  Endpoint,
  Import,
  Indicator,
  ItemOf,
  Page,
  Problem,
  Push,
  ResponseOf,
  SecurityEvent,
  Website,
} from '@parapet/core';
export type { ApiClient, CallInput } from './client';
export { ApiError, isTemporary, UnreachableError } from './errors';
export { followEvents } from './follow-events';
export { followImport } from './importing';
export { createClient, type NodeClientOptions as ClientOptions } from './node';
export {
  subscribe,
  type Gap,
  type PushType,
  type Received,
  type Subscription,
  type SubscriptionOptions,
} from './subscription';
