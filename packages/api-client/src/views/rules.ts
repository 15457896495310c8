import {
  api,
  formatCount,
  pluralise,
  type Backtest,
  type CoveredTechnique,
  type LogState,
  type Rule,
  type RuleCounts,
  type RuleDetail,
  type RuleKind,
} from '@parapet/core';
import type { ApiClient } from '../client';
import { ago, badge, code, quantity, severityBadge, text, type Badge, type Cell } from './cell';
import { precisionCell } from './detectors';
import { defineView, type RowAction } from './view';

export const LOG_BADGES: Record<LogState, Badge> = {
  collected: { label: 'Collected', tone: 'good' },
  'not-collected': { label: 'Not collected', tone: 'neutral' },
  unmapped: { label: 'Unmapped', tone: 'medium' },
};

export const RULE_KIND_NAMES: Record<RuleKind, string> = { sigma: 'Sigma', yara: 'YARA' };

const logsCell = ({ kind, logs }: Rule): Cell =>
  kind === 'yara' ? text('None needed') : badge(LOG_BADGES[logs]);

function stateBadge({ enabled, problem, logs }: Rule): Badge {
  if (!enabled) return { label: 'Off', tone: 'neutral' };
  if (problem || logs === 'unmapped') return { label: 'Not run', tone: 'medium' };
  return { label: 'On', tone: 'good' };
}

const severityCell = ({ type, severity }: Rule): Cell =>
  type === 'filter' ? text('Filter') : badge(severityBadge(severity));

/** No hits in logs that are not there is no clean result. YARA's matches are told by each analysis. */
const hitsCell = ({ kind, hits, logs, enabled }: Rule): Cell =>
  quantity(hits > 0 || (kind === 'sigma' && enabled && logs === 'collected') ? hits : null);

export function logsCaveat({ logs, logSource }: Pick<Rule, 'logs' | 'logSource'>): string | null {
  if (logs === 'collected') return null;
  return logs === 'unmapped'
    ? `No log that Parapet reads is mapped to ${logSource}, so this rule is not run.`
    : `No stored event is of ${logSource}, so this rule has nothing to match yet.`;
}

/** Why a rule opens no alerts, even when it is on. */
export function ruleCaveat(rule: RuleDetail): string | null {
  const feeds =
    rule.feeds.length > 0 && `It opens no alert itself. It feeds: ${rule.feeds.join('; ')}.`;
  return rule.problem ?? logsCaveat(rule) ?? (feeds || null);
}

export function ruleFacts(rule: RuleDetail): Record<string, Cell> {
  const { severity, writtenSeverity, replaces } = rule;
  return {
    State: badge(stateBadge(rule)),
    Severity: severityCell(rule),
    'Written as': badge(severity === writtenSeverity ? null : severityBadge(writtenSeverity)),
    Kind: text(RULE_KIND_NAMES[rule.kind]),
    ...(rule.kind === 'yara'
      ? { Scans: text(rule.logSource) }
      : { 'Log source': code(rule.logSource), Logs: logsCell(rule) }),
    Hits: hitsCell(rule),
    Alerts: quantity(rule.alerts || null),
    'Last hit': ago(rule.lastHitAt),
    Precision: precisionCell(rule),
    Techniques: code(rule.techniques.join(', ')),
    Author: text(rule.author),
    Licence: text(rule.licence),
    From: text(replaces ? `${rule.source}, in place of the one from ${replaces}` : rule.source),
    File: code(rule.file),
    Maturity: text(rule.status),
    Changed: ago(rule.updatedAt),
    'Changed by': text(rule.updatedBy),
    Id: code(rule.id),
  };
}

export function switchedSentence(enabled: boolean, { matched, changed }: RuleCounts): string {
  const already = matched > changed ? `; ${formatCount(matched - changed)} already so` : '';
  return `Turned ${enabled ? 'on' : 'off'} ${pluralise(changed, 'rule')}${already}`;
}

export function switchQuestion(enabled: boolean, count: number): string {
  return enabled
    ? `Turn on ${pluralise(count, 'rule')}? They are matched against what is stored too, which may open alerts.`
    : `Turn off ${pluralise(count, 'rule')}? They will open no more alerts.`;
}

export function backtestSentence({ examined, hits, alerts }: Backtest): string {
  if (examined === 0) return 'Nothing was tested: no stored event is of its log source';
  const among = `${pluralise(examined, 'stored event')} of its log source`;
  return hits === 0
    ? `No match in ${among}`
    : `${pluralise(hits, 'hit')} in ${among} would open ${pluralise(alerts, 'alert')}`;
}

export function coverageBadge({ alerts, watching, enabled, off }: CoveredTechnique): Badge {
  if (alerts > 0) return { label: 'Fired', tone: 'critical' };
  if (watching > 0) return { label: 'Covered', tone: 'good' };
  if (enabled > 0) return { label: 'No logs', tone: 'medium' };
  return { label: off > 0 ? 'Rules off' : 'No rule', tone: 'neutral' };
}

// A shared rule has the same id in every organisation.
const inItsOrganisation = (client: ApiClient, { organisationId }: Rule): ApiClient =>
  client.with({ organisation: organisationId });

function switchRule(enabled: boolean, state: string): RowAction<Rule> {
  return {
    label: `Turn ${state}`,
    key: 'p',
    endpoint: api.rules.update,
    applies: (rule) => rule.enabled !== enabled,
    async run(client, rule) {
      const input = { params: { id: rule.id }, body: { enabled } };
      await inItsOrganisation(client, rule).call(api.rules.update, input);
      return `Turned ${state}: ${rule.title}`;
    },
  };
}

export const removeRule: RowAction<Rule> = {
  label: 'Delete',
  key: 'd',
  endpoint: api.rules.remove,
  applies: ({ editable }) => editable,
  confirm: ({ title, origin }) =>
    `Delete "${title}"${origin === 'shared' ? ' for every organisation' : ''}? Its alerts stay.`,
  async run(client, rule) {
    await inItsOrganisation(client, rule).call(api.rules.remove, { params: { id: rule.id } });
    return `Deleted: ${rule.title}`;
  },
};

const shareRule: RowAction<Rule> = {
  label: 'Share with every organisation',
  short: 'Share',
  key: 's',
  endpoint: api.rules.share,
  applies: ({ origin }) => origin === 'own',
  confirm: ({ title }) =>
    `Share "${title}"? Every organisation can then read it, and it runs on their events.`,
  async run(client, rule) {
    await inItsOrganisation(client, rule).call(api.rules.share, { body: { ids: [rule.id] } });
    return `Shared: ${rule.title}`;
  },
};

export const rulesView = defineView({
  title: 'Rules',
  endpoint: api.rules.list,
  id: (rule) => rule.id,
  empty: {
    title: 'No such rules',
    hint: 'Write one, import Sigma or YARA files, or turn on SigmaHQ under Sources.',
    command: 'parapet import rules/',
  },
  columns: [
    { title: 'State', cell: (rule) => badge(stateBadge(rule)), sort: 'enabled' },
    { title: 'Severity', cell: severityCell, sort: 'severity' },
    { title: 'Rule', cell: ({ title }) => text(title), sort: 'title', priority: 'main' },
    {
      title: 'Kind',
      cell: ({ kind }) => text(RULE_KIND_NAMES[kind]),
      sort: 'kind',
      priority: 'low',
    },
    { title: 'Logs', cell: logsCell, sort: 'logs' },
    { title: 'Author', cell: ({ author }) => text(author), sort: 'author', priority: 'low' },
    { title: 'Hits', cell: hitsCell, sort: 'hits' },
    { title: 'Last hit', cell: (rule) => ago(rule.lastHitAt), sort: 'lastHitAt', priority: 'low' },
    { title: 'Precision', cell: precisionCell, sort: 'precision', priority: 'low' },
  ],
  actions: [switchRule(false, 'off'), switchRule(true, 'on'), shareRule, removeRule],
});
