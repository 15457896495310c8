import { jsonConditionSchema } from '@parapet/core';
import { isOn, secondsIn } from '../loose';
import type { SiteDraft } from '../site-draft';

/** In the order in which Gatus looks for them, each with its mirror image. */
const OPERATORS = { '==': '==', '!=': '!=', '<=': '>=', '>=': '<=', '>': '<', '<': '>' } as const;
type Operator = keyof typeof OPERATORS;

interface Condition {
  subject: string;
  operator: Operator;
  value: string;
}

const PLACEHOLDER = /^((len|has)\()?\[[a-z_]+\]/i;
const EVERY_STATUS = Array.from({ length: 500 }, (_, index) => 100 + index);
const WARNING_SECONDS = 30 * 86_400;

function split(text: string): Condition | null {
  const operator = (Object.keys(OPERATORS) as Operator[]).find((one) => text.includes(` ${one} `));
  if (!operator) return null;
  const [left = '', right = ''] = text.split(` ${operator} `).map((side) => side.trim());
  if (PLACEHOLDER.test(left) === PLACEHOLDER.test(right)) return null;
  const [subject, value] = PLACEHOLDER.test(left) ? [left, right] : [right, left];
  return {
    subject: subject.replace(/\[[a-z_]+\]/i, (name) => name.toUpperCase()),
    operator: subject === left ? operator : OPERATORS[operator],
    value,
  };
}

const choicesIn = (value: string): string[] =>
  /^any\((.*)\)$/s
    .exec(value)?.[1]
    ?.split(',')
    .map((one) => one.trim()) ?? [value];

const containedIn = (value: string): string | undefined =>
  /^pat\(\*([^*?[\\]+)\*\)$/.exec(value)?.[1];

function statusTest({ operator, value }: Condition): ((status: number) => boolean) | null {
  if (operator === '==' || operator === '!=') {
    const patterns = /^pat\(([\d*?]{1,4})\)$/.exec(value)?.slice(1) ?? choicesIn(value);
    if (!patterns.every((one) => (value.startsWith('pat(') ? true : /^\d+$/.test(one))))
      return null;
    const accepted = new RegExp(
      `^(${patterns.join('|').replaceAll('?', '.').replaceAll('*', '.*')})$`,
    );
    return (status) => accepted.test(String(status)) === (operator === '==');
  }
  const limit = Number(value);
  if (!/^\d+$/.test(value)) return null;
  return (status) =>
    ({ '<': status < limit, '<=': status <= limit, '>': status > limit, '>=': status >= limit })[
      operator
    ];
}

function asRanges(statuses: number[]): string[] {
  const ends = statuses.filter((status, at) => statuses[at + 1] !== status + 1);
  return statuses
    .filter((status, at) => statuses[at - 1] !== status - 1)
    .map((start, at) => (start === ends[at] ? `${start}` : `${start}-${ends[at]}`));
}

function carryText(draft: SiteDraft, { operator, value }: Condition): boolean {
  const isExact = operator === '==' && !/^(pat|any)\(/.test(value);
  const keyword = isExact ? value : containedIn(value);
  const field = operator === '==' ? 'keyword' : 'absentKeyword';
  if (!keyword || /[<>]/.test(operator) || draft.settings[field]) return false;
  draft.set({ [field]: keyword });
  if (isExact) draft.weaken('The body had to equal a text, and now need only contain it');
  return true;
}

function carryJson(draft: SiteDraft, { subject, operator, value }: Condition): boolean {
  const [, wrapper, steps] = /^(?:(len|has)\()?\[BODY\]([.[][^)]*)\)?$/.exec(subject) ?? [];
  if (!steps) return false;
  const path = `$${steps}${wrapper === 'len' ? '.length' : ''}`;
  const contained = operator === '==' && containedIn(value);
  let wanted = choicesIn(value).map((one): object => ({ operator, value: one }));
  if (wrapper === 'has')
    wanted = [{ operator: isOn(value) === (operator === '==') ? 'exists' : 'absent' }];
  else if (contained) wanted = [{ operator: 'contains', value: contained }];
  else if (value.startsWith('pat(') || (wanted.length > 1 && operator !== '!=')) return false;
  const { data } = jsonConditionSchema.array().safeParse(wanted.map((one) => ({ path, ...one })));
  if (data) draft.set({ jsonConditions: [...(draft.settings.jsonConditions ?? []), ...data] });
  return data !== undefined;
}

function carryExpiry(draft: SiteDraft, { operator, value }: Condition): boolean {
  const seconds = /^\d+d$/.test(value) ? Number.parseInt(value) * 86_400 : secondsIn(value);
  if (/^\d+d$/.test(value))
    draft.note(
      `Gatus has no unit of days, so it read "${operator} ${value}" on the certificate as "${operator} 0"`,
    );
  if (!operator.startsWith('>') || !(seconds <= WARNING_SECONDS)) return false;
  draft.note(
    'A certificate near its end raises its own alert, at 30 days and at 7, and is not an outage',
  );
  return true;
}

/** Says whether the site now checks it. */
function carry(draft: SiteDraft, condition: Condition): boolean {
  const { subject, operator, value } = condition;
  const { type, latencyLimit, dnsExpected } = draft.settings;
  if (subject === '[CONNECTED]' || subject === '[DNS_RCODE]') {
    const wantsSuccess =
      subject === '[CONNECTED]'
        ? isOn(value) === (operator === '==')
        : operator === '==' && value === 'NOERROR';
    if (!wantsSuccess)
      draft.refuse(`Its ${subject} condition accepts a failure, which Parapet cannot do`);
    return true;
  }
  if (subject === '[RESPONSE_TIME]') {
    const limit = /^[\d.]+$/.test(value) ? Number(value) : secondsIn(value) * 1000;
    if (!operator.startsWith('<') || Number.isNaN(limit)) return false;
    draft.fit('latencyLimit', Math.min(limit, latencyLimit ?? Infinity));
    return true;
  }
  if (
    type === 'dns' &&
    subject === '[BODY]' &&
    operator === '==' &&
    !dnsExpected &&
    !value.endsWith(')')
  ) {
    draft.set({ dnsExpected: value });
    return true;
  }
  if (type !== 'http') return false;
  if (subject === '[CERTIFICATE_EXPIRATION]') return carryExpiry(draft, condition);
  return subject === '[BODY]' ? carryText(draft, condition) : carryJson(draft, condition);
}

export function carryConditions(draft: SiteDraft, texts: string[]): void {
  const isWeb = draft.settings.type === 'http';
  // With no condition on the status, Gatus takes any.
  let statuses = EVERY_STATUS;
  let lostStatus = false;
  draft.set({
    keyword: '',
    absentKeyword: '',
    jsonConditions: [],
    latencyLimit: null,
    dnsExpected: '',
  });
  texts.forEach((text, index) => {
    const condition = split(text);
    const isOnStatus = isWeb && condition?.subject === '[STATUS]';
    const accepts = isOnStatus && statusTest(condition);
    if (accepts) statuses = statuses.filter(accepts);
    else if (!condition || !carry(draft, condition)) {
      lostStatus ||= isOnStatus;
      // Its value is left out, in case that is a secret.
      const shown = condition ? ` (${condition.subject} ${condition.operator} …)` : '';
      draft.weaken(`Condition ${index + 1}${shown} has no counterpart, and is not checked`);
    }
  });
  if (isWeb && !(lostStatus && statuses === EVERY_STATUS))
    draft.set({ acceptedStatuses: asRanges(statuses) });
}
