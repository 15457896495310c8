import { isPrivate } from './pack';
import { statementsOf } from './statements';

export class YaraClash extends Error {}

interface Written {
  body: string;
  text: string;
}

/** Rules that each compile alone, as one file in which they mean the same. */
export function joinYara(texts: readonly string[]): string {
  const imports = new Set<string>();
  const rules = new Map<string, Written>();
  const gates = new Set<string>();
  for (const text of texts) {
    const statements = statementsOf(text);
    const globals = statements.filter(({ modifiers }) => modifiers.includes('global'));
    gates.add(globals.map(({ name }) => name).join(', '));
    if (gates.size > 1) {
      const [names] = [...gates].filter(Boolean);
      throw new YaraClash(`The global rule ${names} holds for only some of them`);
    }
    const outer = [text.slice(0, statements[0]?.at), text.slice(statements.at(-1)?.end)];
    for (const statement of statements) {
      const { kind, name, start, at, end } = statement;
      const whole = text.slice(at, end);
      if (kind === 'import') imports.add(whole);
      if (kind !== 'rule') continue;
      const [body, reports] = [whole.replace(/^private\s+/, ''), !isPrivate(statement)];
      if ((rules.get(name)?.body ?? body) !== body)
        throw new YaraClash(`They hold different rules named ${name}`);
      if (!reports && rules.has(name)) continue;
      // Outside its braces, a notice would seem to be of the whole file or of the next rule.
      const comments = [...(reports ? outer : []), start > 0 ? text.slice(start, at) : '']
        .map((comment) => comment.trim())
        .filter(Boolean);
      const inner = comments.map((comment) => `\n${comment}\n`).join('');
      rules.set(name, { body, text: `${whole.slice(0, -1)}${inner}}` });
    }
  }
  const parts = [[...imports].join('\n'), ...Array.from(rules.values(), ({ text }) => text)];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}
