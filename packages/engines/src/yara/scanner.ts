import { basename, extname } from 'node:path';
import type { YaraMatch } from '@parapet/core';
import type { Rules, Scanner } from '@virustotal/yara-x';
import { newCompiler } from './compiler';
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

/**
 * The built-in engine. Nothing interrupts a scan, and the engine's own time limit does not stop a
 * slow condition, so use it in a process that is ended at a deadline.
 */
export class YaraScanner {
  private readonly namespaces: Map<string, Namespace>;
  private readonly compiled: Rules;
  private readonly scanner: Scanner;

  constructor(readonly rules: readonly YaraRule[]) {
    this.namespaces = namespacesOf(rules);
    const compiler = newCompiler();
    try {
      for (const [name, { text }] of this.namespaces) {
        compiler.newNamespace(name);
        compiler.addSource(text);
      }
      this.compiled = compiler.build();
    } finally {
      compiler.free();
    }
    this.scanner = this.compiled.scanner();
  }

  /** `path` is what rules see as `filepath`, `filename` and `extension`. */
  scan(bytes: Uint8Array, path = ''): YaraMatch[] {
    this.scanner.setGlobal('filepath', path);
    this.scanner.setGlobal('filename', basename(path));
    this.scanner.setGlobal('extension', extname(path).toLowerCase());
    const { matches } = this.scanner.scan(bytes) as Scanned;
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
    this.scanner.free();
    this.compiled.free();
  }
}
