import { basename } from 'node:path';
import { isRuleFileName, isYaraFileName, pluralise, ruleKindOf } from '@parapet/core';
import {
  DamagedFile,
  entriesAt,
  MAX_YARA_TEXT_LENGTH,
  parseYara,
  ReadReport,
  reportUnreadable,
  wholeText,
  type SigmaRule,
  type YaraFile,
  type YaraRule,
} from '@parapet/engines';
import { CommandError } from '../exit';

type Warn = (sentence: string) => void;

/** What one `--rules` path holds. */
interface Found {
  path: string;
  sigma: SigmaRule[];
  pack: YaraFile[];
}

export interface ScanRules {
  sigma: SigmaRule[];
  yara: YaraSet;
  hasBuiltIn: boolean;
  /** Some of the YARA rules are the user's. */
  hasOwnYara: boolean;
}

type Fault = { line: number; column: number; message: string };

const skipped = (file: string, { line, column, message }: Fault): string =>
  `${file}:${line}:${column}: a rule was skipped. ${message}`;

async function rulesAt(path: string, warn: Warn): Promise<Found> {
  const report = new ReadReport();
  const found: Found = { path, sigma: [], pack: [] };
  for await (const { name, bytes } of entriesAt(path, report)) {
    const inner = name.slice(path.length);
    if (name !== path && !isRuleFileName(inner) && !isYaraFileName(inner)) continue;
    try {
      const limit = isRuleFileName(name)
        ? (await import('./sigma')).MAX_SIGMA_TEXT_LENGTH
        : MAX_YARA_TEXT_LENGTH;
      const text = await wholeText(bytes, limit);
      if (isYaraFileName(inner || basename(path)) || ruleKindOf(text) === 'yara') {
        found.pack.push({ name, text });
        continue;
      }
      const { rules, problems } = (await import('./sigma')).parseSigma(text);
      for (const rule of rules) found.sigma.push(rule);
      for (const problem of problems) warn(skipped(name, problem));
    } catch (error) {
      reportUnreadable(report, name, error);
    }
  }
  for (const warning of report.warnings()) warn(warning);
  return found;
}

function lastOfEachId<Rule extends { id: string }>(given: Rule[], warn: Warn): Rule[] {
  const kept = [...new Map(given.map((rule) => [rule.id, rule])).values()];
  const repeats = given.length - kept.length;
  if (repeats > 0)
    warn(
      `${pluralise(repeats, 'rule has', 'rules have')} the id of an earlier one, and ran in its place.`,
    );
  return kept;
}

function blame(path: string, error: unknown): never {
  throw error instanceof DamagedFile ? new CommandError(`${path}: ${error.message}`) : error;
}

/** Trying each rule on the built-in engine costs more than a sweep by `yara`, so it waits until needed. */
export class YaraSet {
  rules: YaraRule[];
  private isTried = false;

  constructor(
    private readonly builtIn: YaraRule[],
    private readonly own: readonly Found[],
    private readonly warn: Warn,
  ) {
    this.rules = this.read();
  }

  /** Drops the rules that the built-in engine refuses. */
  tried(): YaraRule[] {
    if (this.isTried) return this.rules;
    this.isTried = true;
    return (this.rules = this.read());
  }

  private read(): YaraRule[] {
    const own = this.own.flatMap(({ path, sigma, pack }) => {
      const rules = pack.length > 0 ? this.parse(path, pack) : [];
      if (sigma.length + rules.length > 0) return rules;
      throw new CommandError(`${path} holds no Sigma or YARA rule that can run.`);
    });
    return lastOfEachId([...this.builtIn, ...own], this.warn);
  }

  private parse(path: string, pack: YaraFile[]): YaraRule[] {
    try {
      const { rules, problems } = parseYara(pack, { trusted: !this.isTried });
      for (const problem of problems) this.warn(skipped(problem.file, problem));
      return rules;
    } catch (error) {
      return blame(path, error);
    }
  }
}

async function builtInRules(): Promise<{ sigma: SigmaRule[]; yara: YaraRule[] }> {
  const { BUILT_IN_RULES, builtInYaraRules } = await import('@parapet/engines/built-in-rules');
  const { parseSigma } = await import('./sigma');
  return {
    sigma: BUILT_IN_RULES.flatMap((text) => parseSigma(text).rules),
    yara: builtInYaraRules(),
  };
}

/** A broken rule stops no other, but a path that gives no rule at all is a mistake. */
export async function readRules(
  paths: readonly string[],
  hasBuiltIn: boolean,
  warn: Warn,
): Promise<ScanRules> {
  const own: Found[] = [];
  for (const path of new Set(paths))
    own.push(await rulesAt(path, warn).catch((error: unknown) => blame(path, error)));
  const builtIn = hasBuiltIn ? await builtInRules() : { sigma: [], yara: [] };
  return {
    sigma: lastOfEachId([...builtIn.sigma, ...own.flatMap(({ sigma }) => sigma)], warn),
    yara: new YaraSet(builtIn.yara, own, warn),
    hasBuiltIn,
    hasOwnYara: own.some(({ pack }) => pack.length > 0),
  };
}
