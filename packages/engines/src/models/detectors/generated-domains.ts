import { MINUTE, pluralise, quoteQueryValue } from '@parapet/core';
import { parse } from 'tldts';
import type { Claim, Detector, Sample, Table } from '../detector';
import { episodeAt, pushWithin, untold, type Episode } from '../episodes';
import { clientIs, confidenceOf, median, rounded, spanText } from '../explaining';
import { randomnessOf, RANDOM_FROM } from '../letter-pairs';
import { isLocalName } from '../vendors';

const MAX_TRIES = 128;
const LEAST_LABEL = 7;
const QUERIED_NAMES = 20;
/** Weaker signs need this many times the domains. */
const TIMES = { random: 3, missing: 5 };
const ADDRESS_TYPES = new Set(['A', 'AAAA']);
// Names are made up under these as under a public suffix.
const UNDER_EXAMPLE = /^([^.]+)\.example\.(?:com|net|org)$/;

interface Try {
  time: number;
  name: string;
  domain: string;
  score: number;
  isMissing: boolean;
}

type Search = Episode & { tries: Try[]; total: number; told: number; since?: number };

const SEARCHES: Table<Search[]> = { name: 'search', start: () => [] };

const isRandom = ({ score }: Try): boolean => score > RANDOM_FROM;

function claimOf(client: string, search: Search, least: number): Claim<Sample & Try> {
  const { tries, total } = search;
  const last = Math.max(...tries.map(({ time }) => time));
  const first = search.since ?? last;
  const missing = tries.filter(({ isMissing }) => isMissing).length;
  const random = tries.filter(isRandom);
  const suspects = random.length >= least ? random : tries;
  const domains = suspects.map(({ domain }) => domain);
  const names = suspects.slice(-QUERIED_NAMES).map(({ name }) => quoteQueryValue(name));
  const among = total > tries.length ? `Of the last ${tries.length}` : 'Of these';
  return {
    title: `${client} is looking up generated domains`,
    description: `${pluralise(total, 'unlikely domain')} in ${spanText(first, last)}, such as ${domains[0]}. ${among}, ${random.length} look random and ${missing} do not exist.`,
    severity: 'high',
    confidence: confidenceOf(Math.min(random.length, missing), least),
    source: client,
    signature: domains[0],
    domains,
    first,
    last,
    query: `${clientIs(client)} and dns.question.name:(${names.join(' or ')})`,
    explanation: {
      figures: [
        { label: 'Domains', value: total },
        { label: 'Look random', value: rounded((random.length / tries.length) * 100), unit: '%' },
        { label: 'Do not exist', value: rounded((missing / tries.length) * 100), unit: '%' },
        {
          label: 'Median randomness',
          value: median(tries.map(({ score }) => score)),
          unit: 'bits',
        },
      ],
      chart: {
        kind: 'bars',
        xLabel: 'Domain',
        yLabel: 'Randomness, in bits a character',
        points: tries.slice(-40).map(({ domain, score }) => ({ x: domain, y: Math.max(0, score) })),
        threshold: RANDOM_FROM,
      },
    },
  };
}

export const generatedDomains: Detector<Sample & Try> = {
  screens: 'lookup',

  sample(sighting, keep) {
    if (sighting.type !== 'lookup' || !ADDRESS_TYPES.has(sighting.recordType)) return;
    const { time, client, name, isMissing } = sighting;
    if (isLocalName(name)) return;
    // CDNs hand out random names under their own suffixes, but those names exist.
    const parsed = parse(name, { extractHostname: false, allowPrivateDomains: isMissing });
    const [, example] = (isMissing && UNDER_EXAMPLE.exec(name)) || [];
    const [label, domain] = example ? [example, name] : [parsed.domainWithoutSuffix, parsed.domain];
    if (!domain || !label || label.length < LEAST_LABEL || label.startsWith('xn--')) return;
    const score = rounded(randomnessOf(label), 2);
    if (score <= RANDOM_FROM && !isMissing) return;
    const kind = `${domain} ${isMissing}`;
    keep({ time, group: client, kind, count: 1, name, domain, score, isMissing });
  },

  keysOf: ({ group }) => [[SEARCHES, group]],

  learn({ time, group: client, name, domain, score, isMissing }, context) {
    const window = context.parameter('minutes') * MINUTE;
    const search = episodeAt(context.recall(SEARCHES, client), time, window, () => ({
      tries: [],
      total: 0,
      told: 0,
    }));
    const known = search.tries.find((one) => one.domain === domain);
    if (known) known.isMissing ||= isMissing;
    else {
      pushWithin(search.tries, { time, name, domain, score, isMissing }, MAX_TRIES);
      search.total += 1;
    }
    const least = context.parameter('domains');
    if (search.since === undefined) {
      if (search.tries.length < least) return;
      const recent = search.tries.filter((one) => Math.abs(one.time - time) <= window);
      const missing = recent.filter((one) => one.isMissing);
      const isSearching =
        missing.filter(isRandom).length >= least ||
        recent.filter(isRandom).length >= least * TIMES.random ||
        missing.length >= least * TIMES.missing;
      if (!isSearching) return;
      search.tries = recent;
      search.total = recent.length;
      search.since = Math.min(...recent.map((one) => one.time));
    }
    context.raise(client, untold(search), () => claimOf(client, search, least));
  },
};
