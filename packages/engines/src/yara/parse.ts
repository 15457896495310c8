import { formatCount } from '@parapet/core';
import { DamagedFile } from '../text/read-report';
import { CompileChecker } from './compiler';
import { factsOf, type YaraFacts } from './facts';
import { isPrivate, MAX_NEEDED, Pack, type Placed, type Standalone, type YaraFile } from './pack';
import type { YaraRule } from './rule';

export interface ParsedYaraRule extends YaraRule, YaraFacts {
  file: string;
  line: number;
}

export interface YaraProblem {
  file: string;
  line: number;
  column: number;
  message: string;
  /** The name of the rule that it costs. */
  title?: string;
}

export interface ParsedYara {
  rules: ParsedYaraRule[];
  problems: YaraProblem[];
}

interface Fault {
  offset?: number;
  message: string;
}

export const MAX_YARA_TEXT_LENGTH = 50_000_000;
const MAX_STATEMENTS = 50_000;
const TOO_MUCH = `One pack may hold at most ${formatCount(MAX_STATEMENTS)} YARA rules, of ${formatCount(MAX_YARA_TEXT_LENGTH)} characters in all.`;

/** Counts on from the last place that it was asked for, as places come in order. */
class Places {
  private last = { file: {}, offset: 0, line: 1, lineStart: 0 };

  of({ file }: Placed, offset: number): { file: string; line: number; column: number } {
    if (this.last.file !== file || offset < this.last.offset)
      this.last = { file, offset: 0, line: 1, lineStart: 0 };
    const { last } = this;
    for (; last.offset < offset; last.offset += 1) {
      if (file.text[last.offset] !== '\n') continue;
      last.line += 1;
      last.lineStart = last.offset + 1;
    }
    return { file: file.name, line: last.line, column: offset - last.lineStart + 1 };
  }
}

function faultIn(
  checker: CompileChecker,
  { text, stretches }: Standalone,
  { statement: own }: Placed,
): Fault | undefined {
  const error = checker.firstError(text);
  if (!error) return undefined;
  const { offset, message } = error;
  const stretch = stretches.findLast(({ from }) => from <= offset);
  if (!stretch) return { message };
  const { statement, from } = stretch;
  if (statement === own) return { offset: Math.min(own.at + offset - from, own.end), message };
  if (statement.kind === 'import') return { message };
  return { message: `It needs the rule ${statement.name}, which does not compile` };
}

/**
 * Cuts files into rules that each compile alone, so that a bad one costs only itself and those that
 * need it. `trusted` is for texts that have compiled before, and leaves the engine unloaded.
 */
export function parseYara(
  given: string | readonly YaraFile[],
  { trusted = false } = {},
): ParsedYara {
  const files = typeof given === 'string' ? [{ name: '', text: given }] : given;
  const pack = new Pack(files);
  if (pack.statements.length > MAX_STATEMENTS) throw new DamagedFile(TOO_MUCH);
  let characters = 0;
  const checker = new CompileChecker();
  const places = new Places();
  const rules = new Map<string, ParsedYaraRule>();
  const problems: YaraProblem[] = [];

  function take(placed: Placed): Fault | undefined {
    const { kind, name, at } = placed.statement;
    if (kind === 'stray') return { message: `Expected a rule, but found "${name.slice(0, 40)}"` };
    if (kind === 'include' && files.length === 1)
      return { message: `"${name}" cannot be included. Import the folder that holds both files` };
    if (kind !== 'rule') return undefined;
    const standalone = pack.standalone(placed);
    if (!standalone) return { message: `It needs more than ${MAX_NEEDED} other rules` };
    characters += standalone.text.length;
    if (characters > MAX_YARA_TEXT_LENGTH) throw new DamagedFile(TOO_MUCH);
    const fault = trusted ? undefined : faultIn(checker, standalone, placed);
    if (fault || isPrivate(placed.statement)) return fault;
    const first = rules.get(name);
    if (first) {
      const where = first.file ? `${first.file}, line` : 'line';
      return { message: `Its name is that of the rule at ${where} ${first.line}` };
    }
    const { file, line } = places.of(placed, at);
    rules.set(name, { ...factsOf(placed.statement), text: standalone.text, file, line });
    return undefined;
  }

  try {
    for (const placed of pack.statements) {
      const fault = take(placed);
      if (!fault) continue;
      const { kind, name, at } = placed.statement;
      const title = kind === 'rule' ? name : undefined;
      problems.push({ ...places.of(placed, fault.offset ?? at), message: fault.message, title });
    }
  } finally {
    checker.close();
  }
  if (rules.size + problems.length === 0) {
    const message = 'There is no rule here that reports. A private rule only serves others';
    problems.push({ file: files[0]?.name ?? '', line: 1, column: 1, message });
  }
  return { rules: [...rules.values()], problems };
}
