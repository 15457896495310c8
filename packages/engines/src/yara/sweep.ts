import { readFile, stat } from 'node:fs/promises';
import { formatBytes, messageOf } from '@parapet/core';
import { EXTERNALS } from './engine';
import { findNativeYara, sweepNatively, type YaraSweep } from './native';
import type { YaraRule } from './rule';
import { YaraScanner } from './scanner';
import { statementsOf } from './statements';

export interface SweepOptions {
  signal?: AbortSignal;
  /** Null for the built-in engine. By default, the one on the path. */
  program?: string | null;
}

const MAX_BUILT_IN_BYTES = 512 * 2 ** 20;

/** The native program cannot tell a rule each file's name. */
export const readsFileName = ({ text }: YaraRule): boolean =>
  EXTERNALS.some((name) => text.includes(name)) &&
  statementsOf(text).some(({ uses }) => EXTERNALS.some((name) => uses.has(name)));

async function contentOf(path: string): Promise<Buffer> {
  const facts = await stat(path);
  if (!facts.isFile()) throw new Error('It is not a file');
  if (facts.size <= MAX_BUILT_IN_BYTES) return readFile(path);
  throw new Error(`The built-in engine scans at most ${formatBytes(MAX_BUILT_IN_BYTES)} at once`);
}

/** Adds to what `sweep` has for these paths. */
async function sweepBuiltIn(
  sweep: YaraSweep,
  rules: readonly YaraRule[],
  paths: readonly string[],
  signal: AbortSignal | undefined,
): Promise<void> {
  if (rules.length === 0 || paths.length === 0) return;
  const scanner = new YaraScanner(rules);
  try {
    for (const path of paths) {
      signal?.throwIfAborted();
      try {
        const found = scanner.scan(await contentOf(path), path);
        sweep.matches.set(path, [...(sweep.matches.get(path) ?? []), ...found]);
        sweep.failures.delete(path);
      } catch (error) {
        sweep.failures.set(path, messageOf(error));
      }
    }
  } finally {
    scanner.close();
  }
}

/** Scans many files: with the native program, and with the built-in engine whatever that cannot do. */
export async function sweepYara(
  rules: readonly YaraRule[],
  paths: readonly string[],
  { signal, program = findNativeYara() }: SweepOptions = {},
): Promise<YaraSweep> {
  const files = [...new Set(paths)];
  const byName = new Set(rules.filter(readsFileName));
  const byContent = rules.filter((rule) => !byName.has(rule));
  const native =
    program && byContent.length > 0
      ? await sweepNatively(program, byContent, files, { signal }).catch(() => undefined)
      : undefined;
  if (!native) {
    const sweep: YaraSweep = { engine: 'built-in', matches: new Map(), failures: new Map() };
    if (rules.length === 0) for (const path of files) sweep.matches.set(path, []);
    await sweepBuiltIn(sweep, rules, files, signal);
    return sweep;
  }
  const missed = [...native.failures.keys()];
  await sweepBuiltIn(native, [...byName], [...native.matches.keys()], signal);
  await sweepBuiltIn(native, rules, missed, signal);
  return native;
}
