import { parameterValue, type ModelId, type ModelParameters } from './catalogue';
import { SENDERS } from './detectors/outbound-volume';
import { latestOf } from './episodes';
import { dateOf, isoTime } from './explaining';
import { FACETS, profileKey, PROFILES, type Profile } from './habits';
import { Memory, partOf, type ModelState, type ModelStateKey } from './memory';

/** A host goes by its name in system logs, and by its address in traffic. */
export interface BaselineSubject {
  kind: 'user' | 'host';
  name: string;
}

export interface Baseline extends BaselineSubject {
  activeDays: number;
  daysNeeded: number;
  isLearning: boolean;
  firstSeen: string;
  lastSeen: string;
  /** The commonest values first. Their times are dates. */
  habits: {
    label: string;
    values: { value: string; days: number; firstSeen: string; lastSeen: string }[];
  }[];
  /** For a user: on how many days they signed in during each hour, in UTC. */
  hours: number[];
  outbound: { day: string; bytes: number }[];
}

type Listed = BaselineSubject &
  Pick<Baseline, 'activeDays' | 'daysNeeded' | 'isLearning' | 'lastSeen'>;
type AllParameters = Partial<Record<ModelId, ModelParameters>>;

function learning(
  activeDays: number,
  hasHabits: boolean,
  parameters: AllParameters,
): Pick<Baseline, 'activeDays' | 'daysNeeded' | 'isLearning'> {
  const model = hasHabits ? 'new-behaviour' : 'outbound-volume';
  const daysNeeded = Math.ceil(parameterValue(model, 'learningDays', parameters[model]));
  return { activeDays, daysNeeded, isLearning: activeDays < daysNeeded };
}

const daysOf = (profile: Profile | undefined): number[] =>
  profile?.facets.flatMap(({ days }) => days) ?? [];

export function baselineKeysOf({ kind, name }: BaselineSubject): ModelStateKey[] {
  const lower = name.toLowerCase();
  const keys: ModelStateKey[] = [
    { model: 'new-behaviour', part: partOf(PROFILES, profileKey(kind, lower)) },
  ];
  return kind === 'user'
    ? keys
    : [...keys, { model: 'outbound-volume', part: partOf(SENDERS, lower) }];
}

/** `states` are those of `baselineKeysOf`. */
export function baselineOf(
  { kind, name }: BaselineSubject,
  states: readonly ModelState[],
  parameters: AllParameters = {},
): Baseline | undefined {
  const lower = name.toLowerCase();
  const profile = latestOf(
    new Memory('new-behaviour', states).peek(PROFILES, profileKey(kind, lower)) ?? [],
  );
  const senders = kind === 'host' && new Memory('outbound-volume', states).peek(SENDERS, lower);
  const sender = latestOf(senders || []);
  const episodes = [profile ?? [], sender ?? []].flat();
  if (episodes.length === 0) return undefined;

  const sent = sender?.days ?? [];
  const activeDays = new Set([...daysOf(profile), ...sent.map(({ day }) => day)]).size;
  const facets = profile?.facets.toSorted((a, b) => a.facet.localeCompare(b.facet)) ?? [];
  const hours = facets.find(({ facet }) => facet === 'hour')?.values;
  const daysAt = (hour: number): number =>
    hours?.find(({ value }) => parseInt(value) === hour)?.days ?? 0;
  return {
    kind,
    name: lower,
    ...learning(activeDays, profile !== undefined, parameters),
    firstSeen: isoTime(Math.min(...episodes.map(({ first }) => first))),
    lastSeen: isoTime(Math.max(...episodes.map(({ last }) => last))),
    habits: facets
      .filter(({ facet }) => facet !== 'hour')
      .map(({ facet, values }) => ({
        label: FACETS[facet].label,
        values: values
          .toSorted((a, b) => b.days - a.days)
          .map(({ value, days, firstDay, lastDay }) => ({
            value,
            days,
            firstSeen: dateOf(firstDay),
            lastSeen: dateOf(lastDay),
          })),
      })),
    hours: hours ? Array.from({ length: 24 }, (_, hour) => daysAt(hour)) : [],
    outbound: sent.map(({ day, bytes }) => ({ day: dateOf(day), bytes })),
  };
}

/** Everyone who has a baseline, given all states of the two models that keep one. */
export function baselineSubjects(
  states: readonly ModelState[],
  parameters: AllParameters = {},
): Listed[] {
  const found = new Map<string, { days: Set<number>; last: number }>();
  const add = (key: string, days: number[], last: number | undefined): void => {
    if (last === undefined) return;
    const known = found.get(key);
    found.set(key, {
      days: new Set([...(known?.days ?? []), ...days]),
      last: Math.max(last, known?.last ?? last),
    });
  };
  for (const [key, profiles] of new Memory('new-behaviour', states).list(PROFILES)) {
    add(key, daysOf(latestOf(profiles)), latestOf(profiles)?.last);
  }
  const withHabits = new Set(found.keys());
  for (const [host, senders] of new Memory('outbound-volume', states).list(SENDERS)) {
    const sender = latestOf(senders);
    add(profileKey('host', host), sender?.days.map(({ day }) => day) ?? [], sender?.last);
  }
  return [...found].map(([key, { days, last }]) => ({
    kind: key.startsWith('user ') ? 'user' : 'host',
    name: key.slice(key.indexOf(' ') + 1),
    ...learning(days.size, withHabits.has(key), parameters),
    lastSeen: isoTime(last),
  }));
}
