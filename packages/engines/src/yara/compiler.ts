import type { Compiler } from '@virustotal/yara-x';
import { Engine } from './engine';

export interface CompileError {
  /** In the text that was compiled. Negative if unknown. */
  offset: number;
  message: string;
}

const HEADLINE = /^(?:error\[\w+\]: )?(.*)/;
const PLACE = /--> line:(\d+):(\d+)/;
const LABEL = /^ *\|[ |_-]*\^+ (.+)$/m;
const NOTE = /^ *= (?:note|help): (.+)$/m;

// Making a compiler costs more than a rule does, but it keeps all that it is given.
const TEXTS_A_COMPILER = 200;

/** The engine gives its errors only as they would be drawn in a terminal. */
function readError(drawn: string, text: string): CompileError {
  const [, line = 1, column = 1] = (PLACE.exec(drawn) ?? []).map(Number);
  const lines = text.split('\n', line);
  const before = Array.from(lines.pop() ?? '').slice(0, column - 1);
  const headline = HEADLINE.exec(drawn)?.[1] ?? '';
  const said = [headline, LABEL.exec(drawn)?.[1], NOTE.exec(drawn)?.[1]].filter(Boolean);
  return {
    offset: [...lines, before.join('')].join('\n').length,
    message: said.join(': ').replace(/^./, (letter) => letter.toUpperCase()),
  };
}

/** Tries texts, each apart from the others. */
export class CompileChecker {
  private held: { engine: Engine; compiler: Compiler } | undefined;
  private texts = 0;

  firstError(text: string): CompileError | undefined {
    this.texts += 1;
    if (this.texts % TEXTS_A_COMPILER === 0) this.close();
    const engine = Engine.current();
    const { compiler } = (this.held ??= { engine, compiler: engine.newCompiler() });
    const earlier = compiler.errors.length;
    try {
      compiler.newNamespace(`n${this.texts}`);
      compiler.addSource(text);
      return undefined;
    } catch (error) {
      if (engine.crashedWith(error)) {
        this.close();
        return { offset: -1, message: 'The compiler gave up on it. It may be nested too deeply' };
      }
      const errors = compiler.errors.slice(earlier).map((drawn) => readError(drawn, text));
      if (errors.length === 0) throw error;
      return errors.sort((a, b) => a.offset - b.offset)[0];
    }
  }

  close(): void {
    if (this.held && !this.held.engine.hasCrashed) this.held.compiler.free();
    this.held = undefined;
  }
}
