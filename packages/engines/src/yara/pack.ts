import { statementsOf, type Statement } from './statements';

export interface YaraFile {
  name: string;
  text: string;
}

interface ReadFile extends YaraFile {
  statements: Statement[];
  rules: Map<string, Statement>;
  /** Those that every rule in the file depends on. */
  globals: Statement[];
  imports: Statement[];
  /** It has one rule that reports, and so is kept as it was written. */
  isSingle: boolean;
}

export interface Placed {
  file: ReadFile;
  statement: Statement;
}

/** A text that compiles alone, and where each stretch of it came from. */
export interface Standalone {
  text: string;
  stretches: (Placed & { from: number; to: number })[];
}

const MAX_HEADER = 4_000;
/** Each rule holds a copy of those that it needs. */
export const MAX_NEEDED = 500;

export const isPrivate = ({ modifiers }: Statement): boolean => modifiers.includes('private');

function read(file: YaraFile): ReadFile {
  const text = file.text.replace(/^\uFEFF/, '').replaceAll(/\r\n?/g, '\n');
  const statements = statementsOf(text);
  const rules = statements.filter(({ kind }) => kind === 'rule');
  return {
    name: file.name,
    text,
    statements,
    rules: new Map(rules.toReversed().map((rule) => [rule.name, rule])),
    globals: rules.filter(({ modifiers }) => modifiers.includes('global')),
    imports: statements.filter(({ kind }) => kind === 'import'),
    isSingle: rules.filter((rule) => !isPrivate(rule)).length === 1,
  };
}

/** Files of rules. A rule may refer to one in another file, as it could with `include`. */
export class Pack {
  readonly statements: Placed[];
  private readonly byName = new Map<string, Placed>();

  constructor(files: readonly YaraFile[]) {
    this.statements = files
      .map(read)
      .flatMap((file) => file.statements.map((statement) => ({ file, statement })));
    for (const placed of this.statements.toReversed())
      if (placed.statement.kind === 'rule') this.byName.set(placed.statement.name, placed);
  }

  /** Undefined if it needs too many others. */
  standalone(own: Placed): Standalone | undefined {
    const parts = this.partsOf(own);
    if (!parts) return undefined;
    const { text: whole, statements, isSingle } = own.file;
    // The comments that open a file often hold its licence.
    const headerEnd = statements[0]?.at ?? 0;
    const keepsHeader = headerEnd <= MAX_HEADER || own.statement === statements[0];
    let text = keepsHeader ? whole.slice(0, headerEnd).trimStart() : '';
    const stretches: Standalone['stretches'] = [];
    for (const { file, statement } of parts) {
      const lead = statement.start > 0 ? file.text.slice(statement.start, statement.at) : '\n';
      const opens = stretches.length === 0;
      text += opens ? lead.trimStart() : lead || '\n';
      if (statement.kind === 'rule' && statement !== own.statement && !isPrivate(statement))
        text += 'private ';
      const from = text.length;
      text += file.text.slice(statement.at, statement.end);
      stretches.push({ file, statement, from, to: text.length });
    }
    if (isSingle) text += whole.slice(statements.at(-1)?.end);
    return { text: `${text.trimEnd()}\n`, stretches };
  }

  private partsOf(own: Placed): Placed[] | undefined {
    const { file: home } = own;
    const seen = new Set<Statement>();
    const foreign: Placed[] = [];
    const local: Placed[] = [];
    const visit = ({ file, statement }: Placed): void => {
      if (seen.has(statement) || seen.size > MAX_NEEDED) return;
      seen.add(statement);
      for (const name of statement.uses) {
        const needed = this.named(file, name);
        if (needed) visit(needed);
      }
      (file === home ? local : foreign).push({ file, statement });
    };
    const keepsAll = home.isSingle && !isPrivate(own.statement);
    const always = keepsAll ? [...home.imports, ...home.rules.values()] : home.globals;
    for (const statement of [own.statement, ...always]) visit({ file: home, statement });
    if (seen.size > MAX_NEEDED) return undefined;
    return [...foreign, ...local.sort((a, b) => a.statement.at - b.statement.at)];
  }

  private named(file: ReadFile, name: string): Placed | undefined {
    const statement = file.imports.find((one) => one.name === name) ?? file.rules.get(name);
    return statement ? { file, statement } : this.byName.get(name);
  }
}
