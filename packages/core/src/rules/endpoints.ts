import { z } from 'zod';
import { SEVERITIES } from '../alerts/severity';
import { defineEndpoint, defineList, MAX_PAGE_SIZE, MAX_QUERY_LENGTH } from '../api/endpoint';
import { formatCount } from '../format/numbers';
import {
  attackCoverageSchema,
  backtestSchema,
  ruleCheckSchema,
  ruleDetailSchema,
  ruleSchema,
} from './rule';
import { LOG_STATES, MAX_RULE_LENGTH, RULE_KINDS, RULE_ORIGINS, RULE_TYPES } from './terms';

const text = z
  .string({ error: 'The text of the rule is required' })
  .max(
    MAX_RULE_LENGTH,
    `It must be at most ${formatCount(MAX_RULE_LENGTH)} characters. Import larger files`,
  );
const q = z.string().max(MAX_QUERY_LENGTH).optional();
const selection = z.object({ ids: z.array(z.string()).max(MAX_PAGE_SIZE).optional(), q });
export type RuleSelection = z.output<typeof selection>;

const hasEither = (given: RuleSelection): boolean =>
  (given.ids === undefined) !== (given.q === undefined);
const EITHER = { path: ['ids'], error: 'Give either ids or a query' };

const choice = z.object({
  enabled: z.boolean().optional(),
  severity: z
    .enum(SEVERITIES, { error: `Severity must be one of ${SEVERITIES.join(', ')}` })
    .nullable()
    .optional()
    .describe("Null for the rule's own"),
});
export type RuleChoice = z.output<typeof choice>;

const counts = z.object({ matched: z.int(), changed: z.int() });
export type RuleCounts = z.infer<typeof counts>;

export const ruleEndpoints = {
  list: defineList({
    path: '/api/rules',
    summary: 'List the detection rules',
    access: 'viewer',
    item: ruleSchema,
    fields: {
      id: 'keyword',
      kind: RULE_KINDS,
      type: RULE_TYPES,
      title: 'text',
      author: 'text',
      origin: RULE_ORIGINS,
      source: 'text',
      enabled: 'boolean',
      severity: SEVERITIES,
      status: 'keyword',
      logSource: 'text',
      logs: LOG_STATES,
      problem: 'text',
      tags: 'keyword',
      techniques: 'keyword',
      hits: 'number',
      alerts: 'number',
      lastHitAt: 'time',
      precision: 'number',
      updatedAt: 'time',
    },
    defaultSort: '-lastHitAt',
  }),
  get: defineEndpoint({
    method: 'GET',
    path: '/api/rules/:id',
    summary: 'A rule with its text',
    access: 'viewer',
    response: ruleDetailSchema,
  }),
  create: defineEndpoint({
    method: 'POST',
    path: '/api/rules',
    summary: "Add the rules in a text. One with a shared rule's id takes its place here",
    access: 'analyst',
    body: z.object({ text, enabled: z.boolean().default(true) }),
    response: z.array(ruleSchema),
    status: 201,
  }),
  rewrite: defineEndpoint({
    method: 'PUT',
    path: '/api/rules/:id',
    summary: "Replace a rule's text, unless someone else has since `version`",
    access: 'analyst',
    body: z.object({ text, version: z.int(), enabled: z.boolean().optional() }),
    response: ruleDetailSchema,
  }),
  update: defineEndpoint({
    method: 'PATCH',
    path: '/api/rules/:id',
    summary: 'Turn a rule on or off, or set its severity, for this organisation',
    access: 'analyst',
    body: choice,
    response: ruleSchema,
  }),
  remove: defineEndpoint({
    method: 'DELETE',
    path: '/api/rules/:id',
    summary: 'Delete a rule; its alerts stay',
    access: 'analyst',
  }),
  bulk: defineEndpoint({
    method: 'POST',
    path: '/api/rules/bulk',
    summary: 'Turn many rules on or off, or set their severity',
    access: 'analyst',
    body: selection.extend(choice.shape).refine(hasEither, EITHER),
    response: counts,
  }),
  share: defineEndpoint({
    method: 'POST',
    path: '/api/rules/share',
    summary: "Share an organisation's own rules with the whole install",
    access: 'operator',
    body: selection.refine(hasEither, EITHER),
    response: counts,
  }),
  check: defineEndpoint({
    method: 'POST',
    path: '/api/rules/check',
    summary: 'Validate a text, storing nothing',
    access: 'analyst',
    readOnly: true,
    body: z.object({ text }),
    response: ruleCheckSchema,
  }),
  backtest: defineEndpoint({
    method: 'POST',
    path: '/api/rules/backtest',
    summary: 'Match a text against the stored events, opening no alert. Hang up to cancel',
    access: 'analyst',
    readOnly: true,
    body: z.object({
      text,
      since: z.string().max(64).optional().describe('A time, or an age such as `7d`'),
    }),
    response: backtestSchema,
  }),
  export: defineEndpoint({
    method: 'GET',
    path: '/api/rule-export',
    summary: 'The rules of one kind as one file, with their authors and licences',
    access: 'viewer',
    query: z.object({
      q,
      kind: z.enum(RULE_KINDS).default('sigma'),
      org: z.string().max(200).optional(),
    }),
    download: 'application/yaml',
  }),
  coverage: defineEndpoint({
    method: 'GET',
    path: '/api/attack-coverage',
    summary: 'By ATT&CK tactic, the techniques that rules cover and that alerts name',
    access: 'viewer',
    response: attackCoverageSchema,
  }),
};
