import { foldCase, foldPattern, isAny, patternMatcher, type Pattern } from '@parapet/core';
import type { ParsedEvent } from '../../readers/reader';
import { keywordValues, type FieldReader, type FieldReaders } from '../log-sources/field-readers';
import { isTrue, leaf, mapLeaves, type Condition, type Logic, type Test } from '../rule';
import { FieldIndex } from './field-index';
import { commonness, requiredLiterals } from './regex';
import { refersTo, someText, valueCheck, type Check } from './value-checks';

interface IndexedRule<Item> {
  item: Item;
  logic: Logic<Probe<Item>>;
  /** The turn in which it was last woken. */
  woken: number;
}

/** A test, compiled. An event is one turn, so nothing needs clearing between events. */
interface Probe<Item> {
  /** How likely a literal of its is to be found. Infinite when it has none, and is always checked. */
  commonness: number;
  /** The turn in which a literal of its was last found. */
  found: number;
  /** Absent when finding the literal settles it. */
  check: ((event: ParsedEvent) => boolean) | undefined;
  wakes: IndexedRule<Item>[];
}

interface Trigger<Item> {
  probes: Probe<Item>[];
  commonness: number;
}

/** Probes of which one at least finds its literal whenever the logic is true. */
function triggerOf<Item>(logic: Logic<Probe<Item>>): Trigger<Item> {
  const always = { probes: [], commonness: Infinity };
  if (logic.kind === 'not') return always;
  if (logic.kind === 'leaf') return { probes: [logic.leaf], commonness: logic.leaf.commonness };
  const parts = logic.of.map(triggerOf);
  if (logic.kind === 'and')
    return parts.reduce((best, part) => (part.commonness < best.commonness ? part : best), always);
  return {
    probes: parts.flatMap(({ probes }) => probes),
    commonness: parts.reduce((sum, part) => sum + part.commonness, 0),
  };
}

function literalsIn(pattern: Pattern): string[] {
  return pattern.filter((part) => typeof part === 'string');
}

function isSimple(pattern: Pattern): boolean {
  const rest = pattern.filter((part) => !isAny(part));
  return rest.length === 1 && typeof rest[0] === 'string';
}

function patternCheck(pattern: Pattern, cased: boolean): Check {
  const matches = patternMatcher(cased ? pattern : foldPattern(pattern));
  return cased ? matches : (text) => matches(foldCase(text));
}

/**
 * The rules of one kind of event. Each field is scanned once for the literals of all of them, and only
 * the rules whose rarest literal turned up are evaluated.
 */
export class RuleIndex<Item> {
  private readonly fields = new Map<
    string | null,
    { read: FieldReader; index: FieldIndex<Probe<Item>> }
  >();
  private readonly alwaysAwake: IndexedRule<Item>[] = [];
  private awake: IndexedRule<Item>[] = [];
  private turn = 0;

  constructor(
    rules: readonly { item: Item; condition: Condition }[],
    private readonly readers: FieldReaders,
  ) {
    for (const { item, condition } of rules) {
      const rule = { item, logic: mapLeaves(condition, (test) => this.compile(test)), woken: 0 };
      const trigger = triggerOf(rule.logic);
      if (trigger.commonness === Infinity) this.alwaysAwake.push(rule);
      else for (const probe of trigger.probes) probe.wakes.push(rule);
    }
  }

  match(event: ParsedEvent, matched: (item: Item) => void): void {
    const turn = ++this.turn;
    if (this.awake.length !== this.alwaysAwake.length) this.awake = this.alwaysAwake.slice();
    for (const { read, index } of this.fields.values()) {
      const isWholeRecord = read === keywordValues && event.originalIsFlatJson;
      if (!isWholeRecord || index.mayFindIn(event.original)) index.scan(read(event));
    }
    if (this.awake.length > 0) this.evaluate(event, turn, matched);
  }

  private evaluate(event: ParsedEvent, turn: number, matched: (item: Item) => void): void {
    const passes = ({ found, commonness: chance, check }: Probe<Item>): boolean =>
      (found === turn || chance === Infinity) && (check === undefined || check(event));
    for (const { item, logic } of this.awake) if (isTrue(logic, passes)) matched(item);
  }

  private readonly tell = (probe: Probe<Item>): void => {
    if (probe.found === this.turn) return;
    probe.found = this.turn;
    for (const rule of probe.wakes) {
      if (rule.woken !== this.turn) this.awake.push(rule);
      rule.woken = this.turn;
    }
  };

  private readerOf(field: string | null): FieldReader {
    return field === null ? keywordValues : this.readers.of(field);
  }

  private indexOf(field: string | null): FieldIndex<Probe<Item>> {
    const entry = this.fields.get(field) ?? {
      read: this.readerOf(field),
      index: new FieldIndex(this.tell),
    };
    this.fields.set(field, entry);
    return entry.index;
  }

  private compile(test: Test): Logic<Probe<Item>> {
    const read = this.readerOf(test.field);
    const unindexed = (check: Probe<Item>['check']): Logic<Probe<Item>> =>
      leaf({ commonness: Infinity, found: 0, check, wakes: [] });
    switch (test.is) {
      case 'text':
        return this.compileText(test);
      case 'regex':
        return this.confirming(test.field, requiredLiterals(test.source), valueCheck(test));
      case 'network':
      case 'number':
        return this.confirming(test.field, undefined, valueCheck(test));
      case 'present':
        return unindexed((event) => read(event) !== undefined);
      case 'null':
        return unindexed((event) => !someText(read(event), () => true));
      case 'reference': {
        const other = this.readers.of(test.other);
        return unindexed((event) => refersTo(test, read(event), other(event)));
      }
    }
  }

  private compileText({
    field,
    patterns,
    cased,
  }: Extract<Test, { is: 'text' }>): Logic<Probe<Item>> {
    const target: Probe<Item> = { commonness: 0, found: 0, check: undefined, wakes: [] };
    const others: Logic<Probe<Item>>[] = [];
    for (const pattern of patterns) {
      const [longest] = literalsIn(pattern)
        .map(foldCase)
        .sort((a, b) => b.length - a.length);
      if (longest && !cased && isSimple(pattern)) {
        this.indexOf(field).watch(longest, {
          target,
          atStart: !isAny(pattern[0]),
          atEnd: !isAny(pattern.at(-1)),
        });
        target.commonness += commonness([longest]);
      } else {
        others.push(
          this.confirming(
            field,
            longest ? [longest] : undefined,
            patternCheck(pattern, cased === true),
          ),
        );
      }
    }
    return others.length === 0 ? leaf(target) : { kind: 'or', of: [leaf(target), ...others] };
  }

  /** A probe that runs its check only once one of the literals is found, if there are any. */
  private confirming(
    field: string | null,
    literals: string[] | undefined,
    check: Check,
  ): Logic<Probe<Item>> {
    const read = this.readerOf(field);
    const target: Probe<Item> = {
      commonness: literals ? commonness(literals) : Infinity,
      found: 0,
      check: (event) => someText(read(event), check),
      wakes: [],
    };
    for (const literal of literals ?? [])
      this.indexOf(field).watch(literal, { target, atStart: false, atEnd: false });
    return leaf(target);
  }
}
