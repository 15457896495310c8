export const RISK_LEVELS = ['unknown', 'low', 'medium', 'high', 'critical'] as const;
export type RiskLevel = (typeof RISK_LEVELS)[number];

/** Why an address matters. `label` is the team's own word. */
export const FINDING_KINDS = ['sanctions', 'ransomware', 'indicator', 'label'] as const;
export type FindingKind = (typeof FINDING_KINDS)[number];

export const LABEL_KINDS = ['exchange', 'mixer', 'ransomware', 'own', 'other'] as const;
export type LabelKind = (typeof LABEL_KINDS)[number];

export const EXPLORER_KINDS = ['esplora', 'blockscout'] as const;
export type ExplorerKind = (typeof EXPLORER_KINDS)[number];

/**
 * Whether a wallet's history is known. `unreadable`: its chain hides it, as Monero does.
 * `no-explorer`: none is set for its chain. `not-asked`: the explorer is hosted, and nobody has asked.
 */
export const HISTORY_STATES = [
  'unreadable',
  'no-explorer',
  'not-asked',
  'reading',
  'read',
  'failed',
] as const;
export type HistoryState = (typeof HISTORY_STATES)[number];

export const MAX_ADDRESS_LENGTH = 2048;
export const MAX_SCREENED_AT_ONCE = 1000;
export const MAX_NOTE_LENGTH = 200_000;

export const TRACE_LIMITS = { hops: 8, requests: 500 } as const;
export const TRACE_DEFAULTS = { hops: 3, requests: 50 } as const;
