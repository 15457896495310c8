// Writes the declarations of `parapet/client`. Only a package needs them, so a build does not.
import { execSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';

const TYPES = resolve('dist/types');
const IMPORTED = /(?<=(?:from |import\()['"])(?:@parapet\/core|\.[^'"]*)(?=['"])/g;

/** Outside the workspace, and without a bundler, an import must name its file in full. */
function inFull(specifier, folder) {
  const target = specifier.startsWith('.') ? resolve(folder, specifier) : join(TYPES, 'core/src');
  const file = existsSync(`${target}.d.ts`) ? target : join(target, 'index');
  return `./${relative(folder, file).replaceAll(sep, '/')}.js`;
}

export function writeClientTypes() {
  execSync('tsc --project scripts/client-types.json', { stdio: ['ignore', 2, 2] });
  for (const name of readdirSync(TYPES, { recursive: true })) {
    if (!name.endsWith('.d.ts')) continue;
    const file = join(TYPES, name);
    const text = readFileSync(file, 'utf8');
    writeFileSync(
      file,
      text.replaceAll(IMPORTED, (specifier) => inFull(specifier, dirname(file))),
    );
  }
}
