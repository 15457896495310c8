import { spawn } from 'node:child_process';
import { accessSync, constants } from 'node:fs';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { availableParallelism, tmpdir } from 'node:os';
import { basename, delimiter, isAbsolute, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import type { YaraMatch } from '@parapet/core';
import { EXTERNALS } from './engine';
import { namespacesOf, type Namespace } from './namespaces';
import { matchOf, MAX_YARA_OFFSETS, type YaraRule } from './rule';

export interface YaraSweep {
  /** The program's name, or `built-in`. */
  engine: string;
  /** By path as it was given. Every file that was scanned is here, even with no match. */
  matches: Map<string, YaraMatch[]>;
  /** Why a file was not scanned, or not with every rule. */
  failures: Map<string, string>;
}

const PROGRAM = process.platform === 'win32' ? 'yara.exe' : 'yara';
// No warnings; with each match, its namespace and the places of its patterns.
const OPTIONS = ['-w', '-e', '-L', ...EXTERNALS.flatMap((name) => ['-d', `${name}=`])];
const RULE_LINE = /^(n\d+):(\w+) (.+)$/;
const PATTERN_LINE = /^0x([\da-f]+):(\d+):(\$\w*)/;
const MAX_THREADS = 32;
const MAX_COMPLAINT = 1_000_000;

function canRun(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

export function findNativeYara(searched = process.env.PATH ?? ''): string | undefined {
  const folders = searched.split(delimiter).filter(isAbsolute);
  return folders.map((folder) => join(folder, PROGRAM)).find(canRun);
}

function outputReader(
  namespaces: Map<string, Namespace>,
  byPath: Map<string, YaraMatch[]>,
): (line: string) => void {
  let patterns: YaraMatch['patterns'] = [];
  const counts = new Map<string, number>();
  return (line) => {
    const [, offset = '', length, name] = PATTERN_LINE.exec(line) ?? [];
    if (name) {
      const count = counts.get(name) ?? 0;
      counts.set(name, count + 1);
      if (count < MAX_YARA_OFFSETS)
        patterns.push({ name, offset: Number.parseInt(offset, 16), length: Number(length) });
      return;
    }
    const [, namespace = '', identifier = '', path = ''] = RULE_LINE.exec(line) ?? [];
    const rule = namespaces.get(namespace)?.rules.get(identifier);
    if (!rule) return;
    patterns = [];
    counts.clear();
    byPath.get(path)?.push(matchOf(rule, patterns));
  };
}

/** Returns what it wrote to its error stream. */
function run(
  program: string,
  args: string[],
  options: { cwd: string; signal?: AbortSignal },
  onLine: (line: string) => void,
): Promise<string> {
  return new Promise((done, fail) => {
    const child = spawn(program, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
    let complaint = '';
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      if (complaint.length < MAX_COMPLAINT) complaint += text;
      else child.kill();
    });
    createInterface({ input: child.stdout }).on('line', onLine);
    child.on('error', fail).on('close', (code, signal) => {
      if (code === 0) return done(complaint);
      const why = complaint.trim().split('\n', 1)[0] || `it ended with ${code ?? signal}`;
      fail(new Error(`${basename(program)} failed: ${why}`));
    });
  });
}

/**
 * Scans whole files of any size, many times faster than the built-in engine. It throws if the program
 * refuses a rule, as an older one may. Rules see no file name here.
 */
export async function sweepNatively(
  program: string,
  rules: readonly YaraRule[],
  paths: readonly string[],
  { signal }: { signal?: AbortSignal } = {},
): Promise<YaraSweep> {
  const engine = basename(program, '.exe');
  const namespaces = namespacesOf(rules);
  // The program reads its list, and names its matches, a line at a time.
  const listed = paths.map((path) => resolve(path)).filter((path) => !/[\r\n]|\s$/.test(path));
  const byPath = new Map(listed.map((path): [string, YaraMatch[]] => [path, []]));
  const cwd = await mkdtemp(join(tmpdir(), 'parapet-yara-'));
  let complaints: string[];
  try {
    for (const [name, { text }] of namespaces) await writeFile(join(cwd, `${name}.yar`), text);
    await writeFile(join(cwd, 'list'), [...byPath.keys()].map((path) => `${path}\n`).join(''));
    const sources = Array.from(namespaces.keys(), (name) => `${name}:${name}.yar`);
    // Its default of 32 threads would leave the largest file a small share of a core.
    const threads = `--threads=${Math.min(availableParallelism(), MAX_THREADS)}`;
    const args = [...OPTIONS, threads, '--scan-list', ...sources, 'list'];
    const said = await run(program, args, { cwd, signal }, outputReader(namespaces, byPath));
    complaints = said.split('\n').filter((line) => line.startsWith('error'));
  } finally {
    await rm(cwd, { recursive: true, force: true });
  }

  const sweep: YaraSweep = { engine, matches: new Map(), failures: new Map() };
  for (const path of paths) {
    const whole = resolve(path);
    const complaint = complaints.find((line) => line.startsWith(`error scanning ${whole}: `));
    const matches = byPath.get(whole);
    if (matches && !complaint) sweep.matches.set(path, matches);
    else sweep.failures.set(path, complaint ?? `${engine} cannot be given this name`);
  }
  return sweep;
}
