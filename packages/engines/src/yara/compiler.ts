import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { Compiler, initSync } from '@virustotal/yara-x';

/** Variables that packs expect their scanner to define. */
export const EXTERNALS = ['filename', 'filepath', 'extension', 'filetype', 'owner'] as const;

export interface CompileError {
  /** In the text that was compiled. */
  offset: number;
  message: string;
}

const HEADLINE = /^(?:error\[\w+\]: )?(.*)/;
const PLACE = /--> line:(\d+):(\d+)/;
const LABEL = /^ *\|[ |_-]*\^+ (.+)$/m;
const NOTE = /^ *= (?:note|help): (.+)$/m;

let loaded = false;

/** Free it after use. The first call loads the engine, which only a worker should do. */
export function newCompiler(): Compiler {
  if (!loaded) {
    const manifest = createRequire(import.meta.url).resolve('@virustotal/yara-x/package.json');
    initSync({ module: readFileSync(join(dirname(manifest), 'pkg', 'yara_x_js_bg.wasm')) });
    loaded = true;
  }
  const compiler = new Compiler();
  for (const name of EXTERNALS) compiler.defineGlobal(name, '');
  return compiler;
}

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

/** The first error of each rule in a text. */
export function compileErrors(text: string): CompileError[] {
  const compiler = newCompiler();
  try {
    compiler.addSource(text);
    return [];
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError || compiler.errors.length === 0) throw error;
    return compiler.errors.map((drawn) => readError(drawn, text));
  } finally {
    compiler.free();
  }
}
