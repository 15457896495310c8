import { basename, extname } from 'node:path';
import type { YaraMatch } from '@parapet/core';
import type { Rules, Scanner } from '@virustotal/yara-x';
import { Engine } from './engine';
import { namespacesOf, type Namespace } from './namespaces';
import { matchOf, MAX_YARA_OFFSETS, type YaraRule } from './rule';

interface Scanned {
  matches: {
    identifier: string;
    namespace: string;
    patterns: {
      identifier: string;
      isPrivate: boolean;
      matches: { offset: number; length: number }[];
    }[];
  }[];
}

interface Compiled {
  engine: Engine;
  rules: Rules;
  scanner: Scanner;
}

function compile(namespaces: Map<string, Namespace>): Compiled {
  const engine = Engine.current();
  const compiler = engine.newCompiler();
  try {
    for (const [name, { text }] of namespaces) {
      compiler.newNamespace(name);
      compiler.addSource(text);
    }
    const rules = compiler.build();
    return { engine, rules, scanner: rules.scanner() };
  } catch (error) {
    engine.crashedWith(error);
    throw error;
  } finally {
    if (!engine.hasCrashed) compiler.free();
  }
}

/**
 * The built-in engine. Nothing interrupts a scan, and the engine's own time limit does not stop a
 * slow condition, so use it in a process that is ended at a deadline.
 */
export class YaraScanner {
  private readonly namespaces: Map<string, Namespace>;
  private compiled: Compiled;

  constructor(readonly rules: readonly YaraRule[]) {
    this.namespaces = namespacesOf(rules);
    this.compiled = compile(this.namespaces);
  }

  /** `path` is what rules see as `filepath`, `filename` and `extension`. */
  scan(bytes: Uint8Array, path = ''): YaraMatch[] {
    const { matches } = this.run(bytes, path);
    return matches.flatMap(({ namespace, identifier, patterns }) => {
      const rule = this.namespaces.get(namespace)?.rules.get(identifier);
      if (!rule) return [];
      const places = patterns
        .filter(({ isPrivate }) => !isPrivate)
        .flatMap(({ identifier: name, matches: found }) =>
          found.slice(0, MAX_YARA_OFFSETS).map(({ offset, length }) => ({ name, offset, length })),
        );
      return matchOf(rule, places);
    });
  }

  close(): void {
    const { engine, rules, scanner } = this.compiled;
    if (engine.hasCrashed) return;
    scanner.free();
    rules.free();
  }

  private run(bytes: Uint8Array, path: string): Scanned {
    if (this.compiled.engine.hasCrashed) this.compiled = compile(this.namespaces);
    const { engine, scanner } = this.compiled;
    try {
      scanner.setGlobal('filepath', path);
      scanner.setGlobal('filename', basename(path));
      scanner.setGlobal('extension', extname(path).toLowerCase());
      return scanner.scan(bytes) as Scanned;
    } catch (error) {
      if (!engine.crashedWith(error)) throw error;
      throw new Error('The YARA engine crashed on this file.', { cause: error });
    }
  }
}
