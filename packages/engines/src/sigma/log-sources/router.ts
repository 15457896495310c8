import { ANY, foldCase, patternMatcher, type FieldValue, type Pattern } from '@parapet/core';
import { fieldOf } from '../../inspector';
import type { ParsedEvent } from '../../readers/reader';
import { someText, type Check } from '../matching/value-checks';
import type { Feed, Wanted } from './feed';

const MAX_REMEMBERED_ROUTES = 2000;
/** These have few values, so what follows from them is worked out once. */
const ROUTING_FIELDS = ['event.dataset', 'Channel', 'EventID'];

type ValueCheck = (value: FieldValue | undefined) => boolean;

export function globPattern(glob: string): Pattern {
  return glob.split(/(\*)/).flatMap((part): Pattern => (part === '*' ? [ANY] : part ? [part] : []));
}

const isPresent: ValueCheck = (value) =>
  Array.isArray(value) ? value.some(isPresent) : value !== undefined && value !== null;

function among(globs: readonly string[]): Check {
  const matchers = globs.map((glob) => patternMatcher(globPattern(foldCase(glob))));
  return (text) => {
    const folded = foldCase(text);
    return matchers.some((matches) => matches(folded));
  };
}

function checkOf(wanted: Wanted): ValueCheck {
  if (wanted === null) return checkOf({ not: ['*'] });
  if (!('not' in wanted)) {
    if (wanted.includes('*')) return isPresent;
    const check = among(wanted);
    return (value) => someText(value, check);
  }
  const [refused, needed] = [checkOf(wanted.not), wanted.only && checkOf(wanted.only)];
  return (value) => (needed?.(value) ?? true) && !refused(value);
}

interface Route<Target> {
  source: string;
  target: Target;
  routing: { field: string; check: ValueCheck }[];
  others: { field: string; check: ValueCheck }[];
}

type Branches<Target> = Map<unknown, Map<unknown, Map<unknown, Route<Target>[]>>>;

/** Tells which log sources an event belongs to. */
export class Router<Target> {
  private readonly routes: Route<Target>[] = [];
  private readonly byDataset: Branches<Target> = new Map();
  private remembered = 0;

  /** The feeds of one source are added one after another. */
  add(source: string, { where, anyOf = [{}] }: Feed, target: Target): void {
    for (const shape of anyOf) {
      const checks = [shape, where]
        .flatMap((part) => Object.entries(part))
        .map(([field, wanted]) => ({ field, check: checkOf(wanted) }));
      const routing = checks.filter(({ field }) => ROUTING_FIELDS.includes(field));
      this.routes.push({
        source,
        target,
        routing,
        others: checks.filter((one) => !routing.includes(one)),
      });
    }
  }

  route(event: ParsedEvent, take: (source: string, target: Target) => void): void {
    let taken: string | undefined;
    for (const { source, target, others } of this.candidates(event)) {
      if (source === taken || !passesAll(others, event)) continue;
      taken = source;
      take(source, target);
    }
  }

  private candidates(event: ParsedEvent): Route<Target>[] {
    const dataset = fieldOf(event, 'event.dataset');
    const channel = fieldOf(event, 'Channel');
    const id = fieldOf(event, 'EventID');
    const known = this.byDataset.get(dataset)?.get(channel)?.get(id);
    if (known) return known;
    if (++this.remembered % MAX_REMEMBERED_ROUTES === 0) this.byDataset.clear();
    const routes = this.routes.filter(({ routing }) => passesAll(routing, event));
    const byChannel =
      this.byDataset.get(dataset) ?? new Map<unknown, Map<unknown, Route<Target>[]>>();
    const byId = byChannel.get(channel) ?? new Map<unknown, Route<Target>[]>();
    this.byDataset.set(dataset, byChannel.set(channel, byId.set(id, routes)));
    return routes;
  }
}

function passesAll(checks: Route<unknown>['others'], event: ParsedEvent): boolean {
  for (const { field, check } of checks) if (!check(fieldOf(event, field))) return false;
  return true;
}
