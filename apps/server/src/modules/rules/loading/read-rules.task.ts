import { formatCount, isPaperwork, isRuleFileName, pluralise, ruleKindOf } from '@parapet/core';
import {
  fileBytes,
  isArchive,
  MAX_SIGMA_TEXT_LENGTH,
  parseSigma,
  parseYara,
  ReadReport,
  reportUnreadable,
  walkArchive,
  wholeText,
  DamagedFile,
  type SigmaProblem,
} from '@parapet/engines';
import { defineTask } from '../../../platform/workers/task';
import { DETECTION_RULE_LICENCE } from '../licences';
import { draftOf, yaraDraftOf, type Draft } from './rule-text';

const MAX_RULES = 20_000;
const MAX_CHARACTERS = 50_000_000;
const MAX_NAMED_PROBLEMS = 100;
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
  private characters = 0;

  add(file: string, text: string): void {
    const { rules, problems } = parseSigma(text);
    for (const { line, message, title } of problems) this.skip(file, line, title, message);
    for (const rule of rules) {
      const first = this.drafts.get(rule.id);
      if (!first) this.drafts.set(rule.id, draftOf(rule, file));
      else
        this.skip(
          file,
          rule.line,
          rule.title,
          `Its id is that of ${first.file}, line ${first.line}`,
        );
      this.characters += rule.yaml.length;
    }
  }

  refuseTooMany(): void {
    if (this.drafts.size <= MAX_RULES && this.characters <= MAX_CHARACTERS) return;
    throw new DamagedFile(
      `One import may hold at most ${formatCount(MAX_RULES)} rules, of ${formatCount(MAX_CHARACTERS)} characters in all.`,
    );
  }

  private skip(file: string, line: number, title: string | undefined, reason: string): void {
    const which = title ? `"${title.slice(0, 100)}"` : 'a rule';
    const sentence = `${file}, line ${line}: ${which} was skipped. ${reason.replace(/\.?$/, '.')}`;
    this.problems.push(sentence.replaceAll(/\p{C}/gu, ' '));
  }
}

/** Reads a file of rules, or an archive of such files. */
export const readRuleFile = defineTask<{ path: string; name: string }, ReadRules>(
  'read-rule-file',
  async ({ path, name }) => {
    const [gathering, report, others] = [new Gathering(), new ReadReport(), new ReadReport()];
    let licence: string | null = null;
    if (await isArchive(path)) {
      for await (const { name: file, bytes } of walkArchive(path, report)) {
        const isRules = isRuleFileName(file);
        if (!isRules && !LICENCE_FILE.test(file)) {
          if (!isPaperwork(file)) others.tally('Not YAML, so passed over', file);
          continue;
        }
        try {
          const text = await wholeText(bytes, MAX_SIGMA_TEXT_LENGTH);
          if (isRules) gathering.add(file, text);
          else if (text.includes('Detection Rule License')) licence = DETECTION_RULE_LICENCE;
        } catch (error) {
          reportUnreadable(report, file, error);
          report.skipped += 1;
        }
        gathering.refuseTooMany();
      }
    } else gathering.add(name, await wholeText(fileBytes(path), MAX_SIGMA_TEXT_LENGTH));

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
