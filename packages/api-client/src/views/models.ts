import {
  api,
  MODEL_ALERTS_QUERY,
  type Alert,
  type DetectionModel,
  type ModelChange,
  type ModelSettings,
} from '@parapet/core';
import type { ApiClient } from '../client';
import { shareText } from './alert-queue';
import { alertStatusBadge, alertsView } from './alerts';
import {
  ago,
  badge,
  code,
  observable,
  quantity,
  severityBadge,
  text,
  type Badge,
  type Cell,
} from './cell';
import { precisionCell } from './detectors';
import { figureText } from './explanation';
import { defineView, type RowAction, type View } from './view';

const SURE_FROM = 0.9;
const LIKELY_FROM = 0.7;

export const ACCURACY_MEANING =
  "Accuracy comes from analysts' verdicts alone: the share of a model's judged alerts that were true or benign. A dash means that none has a verdict yet.";

export const modelsSentence = ({ enabled }: ModelSettings): string =>
  `AI Threat Detection is ${enabled ? 'on' : 'off'}`;

export function modelBadge({ status, retraining, progress }: DetectionModel): Badge {
  if (status === 'off') return { label: 'Off', tone: 'neutral' };
  if (status === 'idle') return { label: 'No events', tone: 'neutral' };
  if (status === 'active') return { label: 'Active', tone: 'good' };
  const percent = Math.floor((progress ?? 0) * 100);
  return { label: `${retraining ? 'Retraining' : 'Learning'} ${percent}%`, tone: 'info' };
}

export function findingConfidence(value: number | null): Cell {
  if (value === null) return text(null);
  const tone = value >= SURE_FROM ? 'good' : value >= LIKELY_FROM ? 'medium' : 'critical';
  return { kind: 'quantity', value, text: `${Math.floor(value * 100)}%`, tone };
}

export const accuracyCell = ({ accuracy, judged }: DetectionModel): Cell =>
  precisionCell({ precision: accuracy, judged });

/** Over every verdict, whichever model it was on. */
export function overallAccuracy(models: readonly DetectionModel[]): {
  text: string | null;
  judged: number;
} {
  const judged = models.reduce((sum, model) => sum + model.judged, 0);
  const right = models.reduce((sum, model) => sum + (model.accuracy ?? 0) * model.judged, 0);
  return { text: judged > 0 ? shareText(Math.round(right) / judged) : null, judged };
}

export const changeModel = (
  client: ApiClient,
  id: string,
  body: ModelChange,
): Promise<DetectionModel> => client.call(api.models.update, { params: { id }, body });

function switchTo(enabled: boolean): RowAction<DetectionModel> {
  const word = enabled ? 'on' : 'off';
  return {
    label: `Turn ${word}`,
    key: enabled ? 'n' : 'f',
    endpoint: api.models.update,
    applies: (model) => model.enabled !== enabled,
    run: async (client, { id }) =>
      `Turned ${word}: ${(await changeModel(client, id, { enabled })).name}`,
  };
}

const RETRAIN: RowAction<DetectionModel> = {
  label: 'Retrain',
  key: 't',
  endpoint: api.models.retrain,
  applies: ({ status, retraining }) => status !== 'off' && !retraining,
  confirm: ({ name }) =>
    `Retrain ${name}? It forgets what it has learnt, and learns again from the stored events.`,
  async run(client, { id, name }) {
    await client.call(api.models.retrain, { params: { id } });
    return `Retraining: ${name}`;
  },
};

const RESET: RowAction<DetectionModel> = {
  label: 'Reset to Defaults',
  short: 'Defaults',
  key: 'd',
  endpoint: api.models.update,
  applies: ({ parameters }) => parameters.some((one) => (one.value ?? one.default) !== one.default),
  confirm: ({ name }) => `Return the parameters of ${name} to their defaults?`,
  run: async (client, { id }) =>
    `Back to its defaults: ${(await changeModel(client, id, { reset: true })).name}`,
};

export const modelsView = defineView({
  title: 'Models',
  endpoint: api.models.list,
  id: (model) => model.id,
  empty: { title: 'No models', hint: 'The detection models are listed here.' },
  columns: [
    { title: 'Model', cell: ({ name }) => text(name), sort: 'name', priority: 'main' },
    { title: 'Type', cell: ({ type }) => text(type), sort: 'type', priority: 'low' },
    { title: 'Status', cell: (model) => badge(modelBadge(model)), sort: 'status' },
    { title: 'Events', cell: ({ events }) => quantity(events), sort: 'events' },
    { title: 'Alerts', cell: ({ alerts }) => quantity(alerts), sort: 'alerts' },
    { title: 'Accuracy', cell: accuracyCell, sort: 'accuracy' },
    {
      title: 'Last trained',
      cell: ({ lastTrained }) => ago(lastTrained),
      sort: 'lastTrained',
      priority: 'low',
    },
  ],
  actions: [switchTo(true), switchTo(false), RETRAIN, RESET],
});

export function modelFacts(model: DetectionModel): Record<string, Cell> {
  return {
    Type: text(model.type),
    Status: badge(modelBadge(model)),
    Note: text(model.note),
    'Retraining failed': text(model.retrainingError),
    Events: quantity(model.events),
    Alerts: quantity(model.alerts),
    Accuracy: model.accuracy === null ? text('No verdicts yet') : accuracyCell(model),
    'Last trained': ago(model.lastTrained),
    Capabilities: text(model.detectionCapabilities.join('; ')),
    Features: text(model.features.join('; ')),
    Techniques: text(model.techniques.join(', ')),
    ID: code(model.id),
  };
}

type Parameter = DetectionModel['parameters'][number];

export const parameterRange = ({ min, max, unit, default: usual }: Parameter): string =>
  `${figureText(min)} to ${figureText(max, unit)}, ${figureText(usual)} by default`;

export const parameterCell = ({ value, unit }: Parameter): Cell =>
  quantity(value, (number) => figureText(number, unit));

export const detectionsView: View<Alert> = {
  ...alertsView,
  title: 'Detections',
  only: MODEL_ALERTS_QUERY,
  empty: {
    title: 'No detections',
    hint: 'The models read captures, network logs and sign-ins as they arrive.',
    command: 'parapet import capture.pcap auth.log',
  },
  columns: [
    { title: 'Severity', cell: (alert) => badge(severityBadge(alert.severity)), sort: 'severity' },
    { title: 'Detection', cell: (alert) => text(alert.title), sort: 'title', priority: 'main' },
    { title: 'Type', cell: (alert) => text(alert.category), sort: 'category', priority: 'low' },
    { title: 'Source', cell: (alert) => observable(alert.source), sort: 'source', priority: 'low' },
    {
      title: 'Confidence',
      cell: (alert) => findingConfidence(alert.confidence),
      sort: 'confidence',
    },
    { title: 'Status', cell: (alert) => badge(alertStatusBadge(alert)), sort: 'status' },
    { title: 'Detected', cell: (alert) => ago(alert.detectedAt), sort: 'detectedAt' },
  ],
};
