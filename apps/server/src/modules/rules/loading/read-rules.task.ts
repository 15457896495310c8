import {
  formatCount,
  isPaperwork,
  isRuleFileName,
  isYaraFileName,
  pluralise,
  ruleKindOf,
  type RuleKind,
} from '@parapet/core';
import {
  fileBytes,
  isArchive,
  MAX_SIGMA_TEXT_LENGTH,
  MAX_YARA_TEXT_LENGTH,
  parseSigma,
  parseYara,
  ReadReport,
  reportUnreadable,
  walkArchive,
  wholeText,
  DamagedFile,
  type SigmaProblem,
  type YaraFile,
} from '@parapet/engines';
import { defineTask } from '../../../platform/workers/task';
import { DETECTION_RULE_LICENCE } from '../licences';
import { draftOf, yaraDraftOf, type Draft } from './rule-text';

const MAX_RULES = 20_000;
const MAX_CHARACTERS = 50_000_000;
const MAX_NAMED_PROBLEMS = 100;
const MAX_LENGTHS = { sigma: MAX_SIGMA_TEXT_LENGTH, yara: MAX_YARA_TEXT_LENGTH };
const LICENCE_FILE = /(?:^|\/)licen[cs]e[^/]*$/i;

export interface ReadRules {
  drafts: Draft[];
  skipped: number;
  warnings: string[];
  /** Why a part of an archive could not be opened. It is among the warnings too. */
  damage?: string;
}

class Gathering {
  readonly drafts = new Map<string, Draft>();
  readonly problems: string[] = [];
  private readonly yara: YaraFile[] = [];
  private characters = 0;

  add(file: string, text: string, kind: RuleKind): void {
    this.characters += text.length;
    if (kind === 'yara') this.yara.push({ name: file, text });
    else {
      const { rules, problems } = parseSigma(text);
      for (const { line, message, title } of problems) this.skip(file, line, title, message);
      for (const rule of rules) this.take(file, draftOf(rule, file));
    }
  }

  /** YARA's files are read together, since a rule may need one from another. */
  finish(): void {
    if (this.yara.length === 0) return;
    const { rules, problems } = parseYara(this.yara);
    for (const { file, line, message, title } of problems) this.skip(file, line, title, message);
    for (const rule of rules) this.take(rule.file, yaraDraftOf(rule));
    this.refuseTooMany();
  }

  refuseTooMany(): void {
    if (this.drafts.size <= MAX_RULES && this.characters <= MAX_CHARACTERS) return;
    throw new DamagedFile(
      `One import may hold at most ${formatCount(MAX_RULES)} rules, of ${formatCount(MAX_CHARACTERS)} characters in all.`,
    );
  }

  private take(file: string, draft: Draft): void {
    const { id, title } = draft.summary;
    const first = this.drafts.get(id);
    if (!first) this.drafts.set(id, draft);
    else this.skip(file, draft.line, title, `Its id is that of ${first.file}, line ${first.line}`);
  }

  private skip(file: string, line: number, title: string | undefined, reason: string): void {
    const which = title ? `"${title.slice(0, 100)}"` : 'a rule';
    const sentence = `${file}, line ${line}: ${which} was skipped. ${reason.replace(/\.?$/, '.')}`;
    this.problems.push(sentence.replaceAll(/\p{C}/gu, ' '));
  }
}

/** Reads a file of rules of one kind, or an archive of files of either. */
export const readRuleFile = defineTask<{ path: string; name: string; kind: RuleKind }, ReadRules>(
  'read-rule-file',
  async ({ path, name, kind }) => {
    const [gathering, report, others] = [new Gathering(), new ReadReport(), new ReadReport()];
    let licence: string | null = null;
    if (await isArchive(path)) {
      for await (const { name: file, bytes } of walkArchive(path, report)) {
        const its = isYaraFileName(file) ? 'yara' : 'sigma';
        const isRules = its === 'yara' || isRuleFileName(file);
        if (!isRules && !LICENCE_FILE.test(file)) {
          if (!isPaperwork(file)) others.tally('Neither YAML nor YARA, so passed over', file);
          continue;
        }
        try {
          const text = await wholeText(bytes, MAX_LENGTHS[its]);
          if (isRules) gathering.add(file, text, its);
          else if (text.includes('Detection Rule License')) licence = DETECTION_RULE_LICENCE;
        } catch (error) {
          reportUnreadable(report, file, error);
          report.skipped += 1;
        }
        gathering.refuseTooMany();
      }
    } else gathering.add(name, await wholeText(fileBytes(path), MAX_LENGTHS[kind]), kind);
    gathering.finish();

    const { drafts, problems } = gathering;
    const unnamed = problems.length - MAX_NAMED_PROBLEMS;
    return {
      drafts: Array.from(drafts.values(), (draft) => ({
        ...draft,
        licence: draft.licence ?? licence,
      })),
      skipped: problems.length + report.skipped,
      warnings: [
        ...problems.slice(0, MAX_NAMED_PROBLEMS),
        ...(unnamed > 0
          ? [`${pluralise(unnamed, 'more rule was', 'more rules were')} skipped.`]
          : []),
        ...report.warnings(),
        ...others.warnings(),
      ],
      damage: report.warnings()[0],
    };
  },
);

export interface ParsedText {
  drafts: Draft[];
  problems: SigmaProblem[];
}

function parseText(text: string, trusted: boolean): ParsedText {
  if (ruleKindOf(text) === 'yara') {
    const { rules, problems } = parseYara(text, { trusted });
    return { drafts: rules.map(yaraDraftOf), problems };
  }
  const { rules, problems } = parseSigma(text);
  return { drafts: rules.map((rule) => draftOf(rule, null)), problems };
}

/** `trusted` texts are known to compile. */
export const parseRuleTexts = defineTask<
  { texts: readonly string[]; trusted?: boolean },
  ParsedText[]
>('parse-rule-texts', ({ texts, trusted = false }) =>
  Promise.resolve(texts.map((text) => parseText(text, trusted))),
);
