import {
  formatBytes,
  messageOf,
  pluralise,
  type AnalysisStep,
  type YaraMatch,
} from '@parapet/core';
import { MAX_YARA_OFFSETS, sweepNatively, YaraScanner, type YaraRule } from '../../yara';
import { CHUNK_BYTES, MARGIN_BYTES, type DumpWindow } from '../windows';
import type { Search } from './search';

export interface YaraFindings {
  matches: YaraMatch[];
  step: AnalysisStep;
}

type Pattern = YaraMatch['patterns'][number];

/** Windows overlap, so two of them may give the same place. */
function addPatterns(known: Pattern[], found: Pattern[]): void {
  for (const pattern of found) {
    const same = known.filter(({ name }) => name === pattern.name);
    if (same.length < MAX_YARA_OFFSETS && !same.some(({ offset }) => offset === pattern.offset))
      known.push(pattern);
  }
}

/** The built-in engine, which takes each window for a file. */
export class YaraSearch implements Search<YaraFindings> {
  private scanner: YaraScanner | undefined;
  private readonly matches = new Map<string, YaraMatch>();
  private windows = 0;
  private failure: string | undefined;

  constructor(private readonly rules: readonly YaraRule[]) {}

  see({ bytes, offset }: DumpWindow): void {
    if (this.failure !== undefined) return;
    this.windows += 1;
    try {
      this.scanner ??= new YaraScanner(this.rules);
      for (const match of this.scanner.scan(bytes)) {
        const known = this.matches.get(match.ruleId) ?? { ...match, patterns: [] };
        const placed = match.patterns.map((found) => ({ ...found, offset: offset + found.offset }));
        addPatterns(known.patterns, placed);
        this.matches.set(match.ruleId, known);
      }
    } catch (error) {
      this.failure = messageOf(error);
    }
  }

  finish(): YaraFindings {
    this.scanner?.close();
    const pieces = `, in pieces of ${formatBytes(CHUNK_BYTES)}: a rule is sure to match only where its strings lie within ${formatBytes(2 * MARGIN_BYTES)}`;
    const detail = pluralise(this.rules.length, 'rule') + (this.windows > 1 ? pieces : '');
    return {
      matches: [...this.matches.values()],
      step: {
        name: 'YARA',
        outcome: this.failure === undefined ? 'finished' : 'failed',
        detail: this.failure ?? detail,
      },
    };
  }
}

/** The whole dump at once. Undefined if the program cannot, as when it is too old for a rule. */
export async function searchNatively(
  program: string,
  rules: readonly YaraRule[],
  path: string,
  signal: AbortSignal,
): Promise<YaraFindings | undefined> {
  const sweep = await sweepNatively(program, rules, [path], { signal }).catch(() => undefined);
  const matches = sweep?.matches.get(path);
  if (!sweep || !matches) return undefined;
  const detail = `${pluralise(rules.length, 'rule')}, by ${sweep.engine}`;
  return { matches, step: { name: 'YARA', outcome: 'finished', detail } };
}
