import { dnsServerOf, SECOND, targetOf } from '@parapet/core';
import type { Passage } from '../../../platform/outbound/door';
import { OutboundFailure, type FailureKind } from '../../../platform/outbound/failure';
import { probeHttp } from './http';
import {
  FAMILIES,
  failure,
  judgeAnswer,
  quote,
  type Outcome,
  type Probe,
  type ProbePlan,
} from './outcome';

const NO_ANSWER: FailureKind[] = ['dns', 'connection', 'proxy', 'timeout'];

async function probePort({ site, signal }: ProbePlan, passage: Passage): Promise<Outcome> {
  const askedAt = performance.now();
  const { host = '', port = 0 } = targetOf(site.url) ?? {};
  const conversation = {
    host,
    port,
    family: FAMILIES[site.ipFamily],
    timeoutMs: site.timeout * SECOND,
    signal,
  };
  const connected = await passage.converse(conversation, () => Promise.resolve());
  return judgeAnswer(site, { ...connected, askedAt, answeredAt: performance.now() });
}

/** An address in one spelling; a name in one case, and without its final dot. */
function normalRecord(text: string): string {
  const address = text.includes(':') && targetOf(`tcp://[${text}]:1`)?.host;
  return address || text.trim().toLowerCase().replace(/\.$/, '');
}

/** A mail or service record is also known by its last word, the host. */
function isAmong(expected: string, records: string[], hasHost: boolean): boolean {
  const spellings = hasHost
    ? [...records, ...records.flatMap((record) => record.split(' ').slice(-1))]
    : records;
  return spellings.map(normalRecord).includes(normalRecord(expected));
}

async function probeDns({ site, signal }: ProbePlan, passage: Passage): Promise<Outcome> {
  const { dnsRecordType: type, dnsExpected: expected } = site;
  const askedAt = performance.now();
  const server = site.dnsServer ? dnsServerOf(site.dnsServer) : null;
  const name = targetOf(site.url)?.host ?? '';
  const records = await passage.queryDns({
    name,
    type,
    server: server && { ...server, family: FAMILIES[site.ipFamily] },
    timeoutMs: site.timeout * SECOND,
    signal,
  });
  const answer = { askedAt, answeredAt: performance.now() };
  if (records.length === 0)
    return judgeAnswer(site, { ...answer, problem: `${name} has no ${type} record` });
  if (!expected || isAmong(expected, records, ['MX', 'SRV', 'CAA'].includes(type)))
    return judgeAnswer(site, answer);
  return judgeAnswer(site, {
    ...answer,
    problem: `No ${type} record is ${quote(expected)}. The answer was ${quote(records)}`,
  });
}

/** Runs the checks of a monitor that calls its target: any but a push monitor. */
export async function probe(plan: ProbePlan, passage: Passage): Promise<Probe> {
  // A certificate is worth reporting even when the request then fails.
  const found: Omit<Probe, 'uptime'> = {};
  try {
    const { type } = plan.site;
    const uptime = await (type === 'http'
      ? probeHttp(plan, passage, found)
      : (type === 'tcp' ? probePort : probeDns)(plan, passage));
    return { ...found, uptime };
  } catch (error) {
    if (!(error instanceof OutboundFailure)) throw error;
    return { ...found, uptime: failure(error.message), unreached: NO_ANSWER.includes(error.kind) };
  }
}
