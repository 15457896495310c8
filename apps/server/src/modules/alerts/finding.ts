import { createHash } from 'node:crypto';
import {
  BLOCKING_ACTIONS,
  CLASSIFICATIONS,
  higherSeverity,
  MAX_EVIDENCE_EVENTS,
  type Alert,
  type Explanation,
  type SecurityEvent,
} from '@parapet/core';
import { newId } from '../../platform/database/row';
import type { AlertRow } from './alert.entity';
import { subjectsOf } from './subjects';

/** What an alert is about. The same cause updates its unclosed alert and opens no other. */
export interface Cause {
  organisationId: string;
  detector: string;
  key: string;
}

type Stated =
  'title' | 'description' | 'severity' | 'category' | 'count' | 'firstSeen' | 'lastSeen';
type Optional =
  | 'classification'
  | 'source'
  | 'target'
  | 'signature'
  | 'confidence'
  | 'query'
  | 'tags'
  | 'author'
  | 'techniques';

/** What a detector saw. Its count adds to the alert's; its title and description replace them. */
export interface Finding extends Cause, Pick<Alert, Stated>, Partial<Pick<Alert, Optional>> {
  evidence: SecurityEvent[];
  explanation?: Explanation;
  /** A cause is counted once for each batch, so replayed evidence adds and reopens nothing. */
  batchId?: string;
  /** Adds to an unclosed alert, and opens none. */
  updateOnly?: boolean;
  /** New knowledge met events that were stored before. It sets off no response. */
  backwards?: boolean;
}

export type Statement = Pick<
  Finding,
  'description' | 'category' | 'severity' | 'confidence' | 'tags'
>;

/** What a detector has learnt of a cause, with no new event. */
export type Restatement = Cause & Partial<Statement>;

const digest = (...parts: string[]): string =>
  createHash('sha256').update(JSON.stringify(parts)).digest('base64url').slice(0, 32);

export function causeId({ organisationId, detector, key }: Cause): string {
  return digest(organisationId, detector, key);
}

export function batchMarkId(finding: Finding): string | null {
  return finding.batchId ? digest(causeId(finding), finding.batchId) : null;
}

// Stored times must be of one length to sort as text.
const toMilliseconds = (time: string): string => new Date(time).toISOString();
// A log can hold a NUL, and PostgreSQL cannot.
export const storable = (text: string): string => text.replaceAll('\0', '\uFFFD');
const storableOrNull = (text?: string | null): string | null => (text ? storable(text) : null);

const wasBlocked = (event: SecurityEvent): boolean =>
  BLOCKING_ACTIONS.some((action) => action === String(event['event.action']).toLowerCase());

/** The alert as it stands after a finding: a new one, or the known one with the finding added. */
export function applyFinding(known: AlertRow | undefined, finding: Finding, now: string): AlertRow {
  const fresh: AlertRow = {
    id: known?.id ?? newId(),
    organisationId: finding.organisationId,
    classification: finding.classification ?? 'unclassified',
    detector: finding.detector,
    cause: causeId(finding),
    title: storable(finding.title),
    description: storable(finding.description),
    severity: finding.severity,
    category: finding.category,
    status: known?.status ?? 'open',
    verdict: null,
    count: (known?.count ?? 0) + finding.count,
    firstSeen: toMilliseconds(finding.firstSeen),
    lastSeen: toMilliseconds(finding.lastSeen),
    source: known?.source ?? storableOrNull(finding.source),
    target: known?.target ?? storableOrNull(finding.target),
    address: known?.address ?? null,
    country: known?.country ?? null,
    region: known?.region ?? null,
    signature: storableOrNull(finding.signature),
    confidence: finding.confidence ?? null,
    query: storableOrNull(finding.query),
    explanation: finding.explanation ?? null,
    tags: finding.tags ?? [],
    author: storableOrNull(finding.author),
    techniques: finding.techniques ?? [],
    hosts: subjectsOf(known?.hosts, finding.evidence, 'host.name'),
    users: subjectsOf(known?.users, finding.evidence, 'user.name'),
    caseId: known?.caseId ?? null,
    assigneeId: known?.assigneeId ?? null,
    assignee: known?.assignee ?? null,
    suppressionId: known?.suppressionId ?? null,
    hiddenCause: known?.hiddenCause ?? null,
    blocked: (known?.blocked ?? finding.evidence.length > 0) && finding.evidence.every(wasBlocked),
    contained: known?.contained ?? false,
    containedAt: known?.containedAt ?? null,
    version: known?.version ?? 0,
    detectedAt: known?.detectedAt ?? now,
    acknowledgedAt: known?.acknowledgedAt ?? null,
    acknowledgedBy: known?.acknowledgedBy ?? null,
    closedAt: known?.closedAt ?? null,
    closedBy: null,
    updatedAt: now,
    evidenceCount: Math.min(
      (known?.evidenceCount ?? 0) + finding.evidence.length,
      MAX_EVIDENCE_EVENTS,
    ),
  };
  if (!known) return fresh;
  const markings = [known.classification, fresh.classification];
  return {
    ...fresh,
    classification: CLASSIFICATIONS.findLast((level) => markings.includes(level)) ?? 'top_secret',
    severity: higherSeverity(known.severity, fresh.severity),
    firstSeen: known.firstSeen < fresh.firstSeen ? known.firstSeen : fresh.firstSeen,
    lastSeen: known.lastSeen > fresh.lastSeen ? known.lastSeen : fresh.lastSeen,
  };
}
