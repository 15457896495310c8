/** The values of `event.action`, in lower case, by which a source says that it stopped something. */
export const BLOCKING_ACTIONS = [
  'block',
  'blocked',
  'deny',
  'denied',
  'drop',
  'dropped',
  'reject',
  'rejected',
] as const;
