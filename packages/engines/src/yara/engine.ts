import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { compileFunction } from 'node:vm';
import type { Compiler, initSync } from '@virustotal/yara-x';

/** Variables that packs expect their scanner to define. */
export const EXTERNALS = ['filename', 'filepath', 'extension', 'filetype', 'owner'] as const;

interface Bindings {
  Compiler: typeof Compiler;
  initSync: typeof initSync;
}

let makeBindings: (() => Bindings) | undefined;
let running: Engine | undefined;

// A crash spoils an instance for good, and the package, once imported, will make no other. So its
// bindings are run as a function, without the finalisers that would call into a spoilt instance.
function load(): () => Bindings {
  // As later versions of V8 have it. Node 20 optimises so early that a short job pays more than it gains.
  setFlagsFromString('--wasm-tiering-budget=13000000');
  const manifest = createRequire(import.meta.url).resolve('@virustotal/yara-x/package.json');
  const read = (name: string): Buffer<ArrayBuffer> =>
    readFileSync(join(dirname(manifest), 'pkg', name));
  const module = new WebAssembly.Module(read('yara_x_js_bg.wasm'));
  const body = read('yara_x_js.js')
    .toString()
    .replace(/^export \{.*/m, 'return { Compiler, initSync };')
    .replaceAll(/^export |import\.meta\./gm, '');
  const run = compileFunction(`'use strict';${body}`, ['FinalizationRegistry']) as () => Bindings;
  return () => {
    const bindings = run();
    bindings.initSync({ module });
    return bindings;
  };
}

/** One instance of YARA-X. What it made is of no use once it has crashed, and needs no freeing. */
export class Engine {
  private readonly bindings = (makeBindings ??= load())();

  /** The first call loads it, which only a worker should do. */
  static current(): Engine {
    return (running ??= new Engine());
  }

  get hasCrashed(): boolean {
    return running !== this;
  }

  /** Free it after use. */
  newCompiler(): Compiler {
    const compiler = new this.bindings.Compiler();
    for (const name of EXTERNALS) compiler.defineGlobal(name, '');
    return compiler;
  }

  /** Call with whatever the engine throws. Returns whether that was a crash. */
  crashedWith(error: unknown): boolean {
    const isCrash = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
    if (isCrash && running === this) running = undefined;
    return isCrash;
  }
}
