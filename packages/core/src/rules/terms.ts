export const RULE_KINDS = ['sigma', 'yara'] as const;
export type RuleKind = (typeof RULE_KINDS)[number];

export const RULE_TYPES = ['detection', 'correlation', 'filter'] as const;

/** Of two rules with one id, that of the earlier origin is the one in force. */
export const RULE_ORIGINS = ['own', 'shared', 'source', 'built-in'] as const;
export type RuleOrigin = (typeof RULE_ORIGINS)[number];

/** Whether the events that a rule is for are there, from worst to best. */
export const LOG_STATES = ['unmapped', 'not-collected', 'collected'] as const;
export type LogState = (typeof LOG_STATES)[number];

export const MAX_RULE_LENGTH = 200_000;

export const RULE_DETECTOR_PREFIX = 'rule:';

export const ruleDetector = (id: string): string => RULE_DETECTOR_PREFIX + id;

export const rulePath = (id: string): string => `/rules?rule=${encodeURIComponent(id)}`;
