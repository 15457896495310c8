import type { ParsedYaraRule, RuleFacts, SigmaRule } from '@parapet/engines';
import { digest } from '../digest';
import { noticeIn } from '../licences';

/** A rule without its conditions and prose: enough to list it, and to tell what it depends on. */
export type Summary = SigmaRule | (RuleFacts & { kind: 'yara' });

export const isSigma = (summary: Summary): summary is SigmaRule => summary.kind !== 'yara';

export type About = Pick<SigmaRule, 'description' | 'falsePositives' | 'references'>;

/** One document, read by a worker and ready to be stored. */
export interface RuleText {
  id: string;
  text: string;
  summary: Summary;
  about: About;
  parsed: string;
}

export interface Draft extends RuleText {
  file: string | null;
  line: number;
  licence: string | null;
}

// Neither database keeps these.
const storable = (text: string): string => text.replaceAll(/[\0\p{Cs}]/gu, '\uFFFD');

export function draftOf(rule: SigmaRule, file: string | null): Draft {
  const { yaml, line, description, falsePositives, references } = rule;
  const text = `${storable(yaml).trimEnd()}\n`;
  const bare = {
    ...rule,
    yaml: '',
    line: 0,
    description: undefined,
    falsePositives: [],
    references: [],
  };
  return {
    id: digest(text),
    text,
    summary: bare.kind === 'correlation' ? bare : { ...bare, condition: { kind: 'or', of: [] } },
    about: { description, falsePositives, references },
    parsed: JSON.stringify(bare),
    file: file && storable(file),
    line,
    licence: noticeIn(text) ?? null,
  };
}

export function yaraDraftOf(rule: ParsedYaraRule): Draft {
  const { id, name, severity, tags, techniques, references, file, line } = rule;
  const text = storable(rule.text);
  return {
    id: digest(text),
    text,
    summary: {
      kind: 'yara',
      id,
      title: name,
      severity,
      author: rule.author ?? undefined,
      tags,
      techniques,
      tactics: [],
      references: [],
      falsePositives: [],
      logSource: {},
      yaml: '',
      line: 0,
    },
    about: { description: rule.description ?? undefined, falsePositives: [], references },
    // The engine reads the text itself.
    parsed: '',
    file: file ? storable(file) : null,
    line,
    licence: noticeIn(text) ?? (rule.licence && storable(rule.licence)),
  };
}
