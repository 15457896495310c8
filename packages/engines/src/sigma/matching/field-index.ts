import { foldCase, type FieldValue } from '@parapet/core';
import { Automaton } from './automaton';
import { sieveOf } from './sieve';

const MAX_REMEMBERED = 4096;
const MAX_REMEMBERED_LENGTH = 300;
/** Values that recur soon get their turn, and those that never do cost little. */
const REMEMBER_EVERY = 8;

const mayBeInNumber = (literal: string): boolean =>
  /^[\d.e+-]+$/.test(literal) || '-infinity nan'.includes(literal);

/** Told when its literal is found in the right place. */
export interface Watcher<Target> {
  target: Target;
  atStart: boolean;
  atEnd: boolean;
}

interface Word<Target> {
  length: number;
  anywhere: Target[];
  anchored: Watcher<Target>[];
  /** The scan in which `anywhere` was last told. */
  told: number;
}

/** All the literals that rules look for in one field, found in one pass. */
export class FieldIndex<Target> {
  private readonly byText = new Map<string, Word<Target>>();
  /** Paths, users and the like recur, and are then not scanned again. */
  private readonly remembered = new Map<string, Target[]>();
  private targets: Target[] = [];
  private words: Word<Target>[] = [];
  private automaton: Automaton | undefined;
  private sieve: RegExp | undefined;
  private seeksNumbers = false;
  private scans = 0;
  private length = 0;

  constructor(private readonly tell: (target: Target) => void) {}

  /** `literal` is folded, and not empty. */
  watch(literal: string, watcher: Watcher<Target>): void {
    this.seeksNumbers ||= mayBeInNumber(literal);
    let word = this.byText.get(literal);
    if (!word)
      this.byText.set(
        literal,
        (word = { length: literal.length, anywhere: [], anchored: [], told: 0 }),
      );
    if (watcher.atStart || watcher.atEnd) word.anchored.push(watcher);
    else word.anywhere.push(watcher.target);
  }

  scan(value: FieldValue | undefined): void {
    if (typeof value === 'string') this.scanText(value);
    else if (Array.isArray(value)) for (const item of value) this.scan(item);
    else if (typeof value === 'boolean' || (typeof value === 'number' && this.seeksNumbers))
      this.scanText(String(value));
  }

  /** False if it is certain that no value of this JSON holds a literal. */
  mayFindIn(json: string): boolean {
    // Escapes and numbers are the only values that JSON may spell in another way.
    return this.seeksNumbers || json.includes('\\') || this.sieve?.test(json) !== false;
  }

  private scanText(text: string): void {
    if (this.sieve?.test(text) === false) return;
    const isShort = text.length <= MAX_REMEMBERED_LENGTH;
    const known = isShort ? this.remembered.get(text) : undefined;
    const targets = known ?? this.targetsIn(foldCase(text));
    for (const target of targets) this.tell(target);
    if (known || !isShort || this.scans % REMEMBER_EVERY !== 0) return;
    if (this.remembered.size >= MAX_REMEMBERED) this.remembered.clear();
    // A copy, since the text may be a slice that keeps a whole block of its file alive.
    this.remembered.set(structuredClone(text), targets);
  }

  private targetsIn(folded: string): Target[] {
    this.scans++;
    this.length = folded.length;
    this.targets = [];
    (this.automaton ??= this.build()).scan(folded, this.found);
    return this.targets;
  }

  private build(): Automaton {
    const texts = [...this.byText.keys()].sort();
    this.words = texts.flatMap((text) => this.byText.get(text) ?? []);
    this.byText.clear();
    this.sieve = sieveOf(texts);
    return new Automaton(texts);
  }

  private readonly found = (index: number, end: number): void => {
    const word = this.words[index];
    if (!word) return;
    if (word.told !== this.scans) {
      word.told = this.scans;
      for (const target of word.anywhere) this.targets.push(target);
    }
    const isFirst = end === word.length;
    const isLast = end === this.length;
    if (!isFirst && !isLast) return;
    for (const { target, atStart, atEnd } of word.anchored) {
      if ((isFirst || !atStart) && (isLast || !atEnd)) this.targets.push(target);
    }
  };
}
