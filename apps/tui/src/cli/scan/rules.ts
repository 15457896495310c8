import { basename } from 'node:path';
import { isRuleFileName, isYaraFileName, pluralise, ruleKindOf } from '@parapet/core';
import {
  DamagedFile,
  entriesAt,
  MAX_SIGMA_TEXT_LENGTH,
  MAX_YARA_TEXT_LENGTH,
  parseSigma,
  parseYara,
  ReadReport,
  reportUnreadable,
  wholeText,
  type SigmaRule,
  type YaraFile,
  type YaraRule,
} from '@parapet/engines';
import { BUILT_IN_RULES, builtInYaraRules } from '@parapet/engines/built-in-rules';
import { CommandError } from '../exit';

type Warn = (sentence: string) => void;

interface Rules {
  sigma: SigmaRule[];
  yara: YaraRule[];
}

export interface ScanRules extends Rules {
  hasBuiltIn: boolean;
  /** Some of the YARA rules are the user's. */
  hasOwnYara: boolean;
}

async function rulesAt(path: string, warn: Warn): Promise<Rules> {
  const report = new ReadReport();
  const sigma: SigmaRule[] = [];
  const pack: YaraFile[] = [];
  const skipped = (file: string, fault: { line: number; column: number; message: string }): void =>
    warn(`${file}:${fault.line}:${fault.column}: a rule was skipped. ${fault.message}`);
  for await (const { name, bytes } of entriesAt(path, report)) {
    const inner = name.slice(path.length);
    if (name !== path && !isRuleFileName(inner) && !isYaraFileName(inner)) continue;
    try {
      const limit = isRuleFileName(name) ? MAX_SIGMA_TEXT_LENGTH : MAX_YARA_TEXT_LENGTH;
      const text = await wholeText(bytes, limit);
      if (isYaraFileName(inner || basename(path)) || ruleKindOf(text) === 'yara') {
        pack.push({ name, text });
        continue;
      }
      const { rules, problems } = parseSigma(text);
      for (const rule of rules) sigma.push(rule);
      for (const problem of problems) skipped(name, problem);
    } catch (error) {
      reportUnreadable(report, name, error);
    }
  }
  for (const warning of report.warnings()) warn(warning);
  if (pack.length === 0) return { sigma, yara: [] };
  const { rules: yara, problems } = parseYara(pack);
  for (const problem of problems) skipped(problem.file, problem);
  return { sigma, yara };
}

const lastOfEachId = <Rule extends { id: string }>(rules: Rule[]): Rule[] => [
  ...new Map(rules.map((rule) => [rule.id, rule])).values(),
];

/** A broken rule stops no other, but a path that gives no rule at all is a mistake. */
export async function readRules(
  paths: readonly string[],
  hasBuiltIn: boolean,
  warn: Warn,
): Promise<ScanRules> {
  const own: Rules[] = [];
  for (const path of new Set(paths)) {
    const rules = await rulesAt(path, warn).catch((error: unknown) => {
      throw error instanceof DamagedFile ? new CommandError(`${path}: ${error.message}`) : error;
    });
    if (rules.sigma.length + rules.yara.length === 0)
      throw new CommandError(`${path} holds no Sigma or YARA rule that can run.`);
    own.push(rules);
  }
  const builtIn = (): Rules => ({
    sigma: BUILT_IN_RULES.flatMap((text) => parseSigma(text).rules),
    yara: builtInYaraRules(),
  });
  const sets = hasBuiltIn ? [builtIn(), ...own] : own;
  const sigma = lastOfEachId(sets.flatMap((set) => set.sigma));
  const yara = lastOfEachId(sets.flatMap((set) => set.yara));
  const given = sets.reduce((sum, set) => sum + set.sigma.length + set.yara.length, 0);
  const repeats = given - sigma.length - yara.length;
  if (repeats > 0)
    warn(
      `${pluralise(repeats, 'rule has', 'rules have')} the id of an earlier one, and ran in its place.`,
    );
  return { sigma, yara, hasBuiltIn, hasOwnYara: own.some((set) => set.yara.length > 0) };
}
