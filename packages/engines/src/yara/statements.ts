// YARA-X compiles a text, but does not say where each rule in it lies or what it refers to. This finds
// that out, and leaves judging a rule to the compiler.

/** `start` is that of the comments before it; `at` is that of its first word. */
export interface Statement {
  kind: 'import' | 'include' | 'rule' | 'stray';
  name: string;
  start: number;
  at: number;
  end: number;
  modifiers: string[];
  tags: string[];
  meta: [key: string, value: string][];
  /** The names in its condition. */
  uses: Set<string>;
}

interface Token {
  text: string;
  at: number;
}

// YARA divides with a backslash, so a slash begins a comment or an expression.
const TOKEN =
  /\/\/.*|\/\*[\s\S]*?\*\/|(\/\*[\s\S]*|"(?:[^"\\\n]+|\\.)*"?|\/(?:[^/\\\n]+|\\.)*\/?|[$#@!]?\w+|\.\.|\S)/g;
const NAME = /^[a-z_]\w*$/i;
const MODIFIERS = new Set(['private', 'global']);
const ESCAPED: Record<string, string> = { n: '\n', r: '\r', t: '\t' };

function tokensOf(text: string): Token[] {
  const tokens: Token[] = [];
  for (const found of text.matchAll(TOKEN))
    if (found[1]) tokens.push({ text: found[1], at: found.index });
  return tokens;
}

function unquoted(literal: string): string {
  if (!literal.startsWith('"')) return literal;
  return literal
    .slice(1, -1)
    .replaceAll(/\\([^x])/g, (_, letter: string) => ESCAPED[letter] ?? letter);
}

function kindAt(tokens: readonly Token[], index: number): Statement['kind'] {
  const word = tokens[index]?.text;
  if (word === 'import' || word === 'include')
    return tokens[index + 1]?.text.startsWith('"') ? word : 'stray';
  const words = tokens.slice(index, index + MODIFIERS.size + 1);
  return words.find(({ text }) => !MODIFIERS.has(text))?.text === 'rule' ? 'rule' : 'stray';
}

/** A rule that lacks its last brace ends where the next statement begins. */
function endOf(tokens: readonly Token[], first: number, kind: Statement['kind']): number {
  if (kind === 'import' || kind === 'include') return first + 2;
  let index = first;
  while (kind === 'rule' && tokens[index]?.text !== 'rule') index += 1;
  let depth = 0;
  for (index += 1; index < tokens.length && kindAt(tokens, index) === 'stray'; index += 1) {
    const word = tokens[index]?.text;
    if (word === '{') depth += 1;
    else if (word === '}' && (depth -= 1) === 0) return index + 1;
  }
  return index;
}

function readRule(words: readonly string[], rule: Statement): void {
  const keyword = words.indexOf('rule');
  rule.modifiers = words.slice(0, keyword);
  rule.name = words[keyword + 1] ?? '';
  let section = 'tags';
  for (let index = keyword + 2; index < words.length; index += 1) {
    const [before, word = '', next, after = ''] = words.slice(index - 1, index + 3);
    if (word === '{' && section === 'tags') section = '';
    if (!NAME.test(word)) continue;
    if (section === 'tags') rule.tags.push(word);
    else if (section === 'condition') {
      if (before !== '.') rule.uses.add(word);
    } else if (next === ':') section = word;
    else if (section === 'meta' && next === '=')
      rule.meta.push([word.toLowerCase(), unquoted(after)]);
  }
}

export function statementsOf(text: string): Statement[] {
  const tokens = tokensOf(text);
  const statements: Statement[] = [];
  for (let first = 0; first < tokens.length;) {
    const kind = kindAt(tokens, first);
    const own = tokens.slice(first, endOf(tokens, first, kind));
    const words = own.map((token) => token.text);
    const last = own.at(-1) ?? { at: 0, text: '' };
    const statement: Statement = {
      kind,
      name: unquoted(words[kind === 'stray' ? 0 : 1] ?? ''),
      start: statements.at(-1)?.end ?? 0,
      at: own[0]?.at ?? 0,
      end: last.at + last.text.length,
      modifiers: [],
      tags: [],
      meta: [],
      uses: new Set(),
    };
    if (kind === 'rule') readRule(words, statement);
    statements.push(statement);
    first += own.length;
  }
  return statements;
}
