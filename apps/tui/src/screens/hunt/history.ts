import envPaths from 'env-paths';
import { appendFileSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export const HUNTS_KEPT = 500;
// A hunt can name what an investigation is about.
const PRIVATE = { mode: 0o600 };

function historyFile(): string {
  // env-paths reads this variable on Linux alone.
  const base = process.env.XDG_STATE_HOME;
  return join(
    base ? join(base, 'parapet') : envPaths('parapet', { suffix: '' }).log,
    'hunt-history',
  );
}

function storedLines(): string[] {
  try {
    const lines = readFileSync(historyFile(), 'utf8').split('\n');
    return lines.map((line) => line.trim()).filter(Boolean);
  } catch {
    // Where it cannot be read it cannot be written, and `rememberHunt` says why.
    return [];
  }
}

/** Newest first, each once, from every console of this user. */
export function earlierHunts(): string[] {
  return [...new Set(storedLines().toReversed())].slice(0, HUNTS_KEPT);
}

/** Appends, so that consoles which are open side by side keep each other's hunts. */
export function rememberHunt(q: string): void {
  const file = historyFile();
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  appendFileSync(file, `${q}\n`, PRIVATE);
  if (storedLines().length <= 2 * HUNTS_KEPT) return;
  const draft = `${file}.${process.pid}`;
  writeFileSync(draft, `${earlierHunts().toReversed().join('\n')}\n`, PRIVATE);
  renameSync(draft, file);
}
