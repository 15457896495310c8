import type { DetectionModel } from '@parapet/core';
import { modelStatus, type ModelId } from '@parapet/engines';
import { runs, type Choices } from './choices';
import type { ModelStateRow } from './model.entity';

export type Standing = Pick<
  DetectionModel,
  | 'status'
  | 'note'
  | 'enabled'
  | 'retraining'
  | 'retrainingError'
  | 'progress'
  | 'events'
  | 'lastTrained'
>;

const TRAFFIC = 'from a capture or a Zeek, Suricata or firewall log';
const LOOK_UPS = 'DNS look-ups, from a capture or a Zeek or Suricata log';
const ACCOUNTS = 'from sshd, Windows or an identity provider';
const READS: Record<ModelId, string> = {
  beaconing: `connections to the outside, ${TRAFFIC}`,
  'dns-tunnelling': LOOK_UPS,
  'generated-domains': LOOK_UPS,
  'port-scan': `connections, ${TRAFFIC}`,
  'outbound-volume': `connections to the outside with their bytes, ${TRAFFIC}`,
  'cleartext-credentials': 'unencrypted sign-ins, from a capture or a Zeek or Suricata log',
  'password-guessing': `sign-ins, ${ACCOUNTS}`,
  'impossible-travel': `successful sign-ins with a public address, ${ACCOUNTS}`,
  'new-behaviour': 'sign-ins, launches of programs and connections',
};

/**
 * Where a model stands, by the choices of each organisation in view and the summaries that the reader
 * may see. Of several summaries, the one with the most events speaks.
 */
export function standingOf(
  id: ModelId,
  choices: ReadonlyMap<string, Choices>,
  summaries: readonly ModelStateRow[],
  retrained: (organisationId: string) => number,
): Standing {
  const statuses = summaries
    .map(({ data, organisationId }) =>
      modelStatus(id, data, choices.get(organisationId)?.models[id]?.parameters),
    )
    .sort((a, b) => b.events - a.events);
  const { isLearning, progress, note } = statuses[0] ?? modelStatus(id, undefined);
  const all = [...choices.values()];
  const [retrainedIn] = [...choices].find(([, { models }]) => models[id]?.retraining) ?? [];
  const known = {
    enabled: all.some(({ models }) => models[id]?.enabled !== false),
    retraining: retrainedIn !== undefined,
    retrainingError: all.map(({ models }) => models[id]?.retrainingError).find(Boolean) ?? null,
    events: statuses.reduce((sum, { events }) => sum + events, 0),
    lastTrained:
      summaries
        .map(({ updatedAt }) => updatedAt)
        .sort()
        .at(-1) ?? null,
    progress: null,
    note,
  };
  if (!all.some((one) => runs(one, id))) {
    const why = known.enabled ? 'AI Threat Detection is off.' : 'It is turned off.';
    return { ...known, status: 'off', note: why };
  }
  if (retrainedIn) {
    const doing = 'It is learning afresh from the stored events.';
    return { ...known, status: 'training', progress: retrained(retrainedIn), note: doing };
  }
  if (known.events === 0)
    return { ...known, status: 'idle', note: `It has had no events of its kind: ${READS[id]}.` };
  return isLearning ? { ...known, status: 'training', progress } : { ...known, status: 'active' };
}
