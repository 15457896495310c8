import {
  ALERT_CATEGORIES,
  SEVERITIES,
  type Reason,
  type SecurityEvent,
  type Severity,
} from '@parapet/core';
import type { Finding } from '../alerts/finding';
import type { DumpRow } from './memory.entity';

export const MEMORY_DETECTOR = 'memory';

const MAX_REASONS_TOLD = 10;

const gravity = (severity: Severity): number => SEVERITIES.indexOf(severity);

/** Those that make a dump suspicious or worse, the gravest first. */
export function alarming(reasons: readonly Reason[]): Reason[] {
  return reasons
    .filter(({ severity }) => gravity(severity) >= gravity('medium'))
    .sort((a, b) => gravity(b.severity) - gravity(a.severity));
}

function asEvidence(dump: DumpRow, { id, step, message }: Reason, now: string): SecurityEvent {
  return {
    '@timestamp': now,
    'event.id': `${dump.id}:${id}`,
    'event.dataset': 'memory-analysis',
    'event.provider': step,
    'file.name': dump.fileName,
    ...(dump.sha256 && { 'file.hash.sha256': dump.sha256 }),
    message,
  };
}

/** One alert for a dump. `fresh` are the reasons that it has not told yet; both lists are alarming. */
export function findingOf(
  dump: DumpRow,
  { reasons, fresh }: { reasons: [Reason, ...Reason[]]; fresh: Reason[] },
  now: string,
): Finding {
  const [chief] = reasons;
  const told = reasons.slice(0, MAX_REASONS_TOLD).map(({ message }) => message.replace(/\.$/, ''));
  if (reasons.length > told.length) told.push(`and ${reasons.length - told.length} more`);
  const verdict = chief.severity === 'medium' ? 'Suspicious' : 'Malicious';
  return {
    organisationId: dump.organisationId,
    classification: dump.classification,
    detector: MEMORY_DETECTOR,
    key: dump.id,
    title: `${verdict} findings in the memory dump ${dump.fileName}`,
    description: `${told.join('; ')}.`,
    severity: chief.severity,
    category: ALERT_CATEGORIES.find((category) => category === chief.category) ?? 'malware',
    count: fresh.length,
    firstSeen: now,
    lastSeen: now,
    target: dump.fileName,
    signature: chief.id,
    techniques: [...new Set(reasons.flatMap(({ techniques }) => techniques))],
    evidence: fresh.slice(0, MAX_REASONS_TOLD).map((reason) => asEvidence(dump, reason, now)),
  };
}
