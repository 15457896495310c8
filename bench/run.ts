import { existsSync } from 'node:fs';
import { availableParallelism, loadavg } from 'node:os';
import { addresses } from './addresses';
import type { Benchmark, Comparison, Measured } from './benchmark';
import { capture } from './captures/capture';
import { dumps } from './dumps/dumps';
import { firstPage } from './first-page';
import { helpStart } from './help-start';
import { hunts, storage } from './hunts/hunts';
import { idleMemory } from './idle-memory';
import { importMemory, importSpeed } from './import';
import { manyIndicators, pastMatching } from './indicators';
import { models } from './models';
import { sigma } from './sigma/sigma';
import { firstFrame } from './terminal/first-frame';
import { flood } from './terminal/flood';
import { keyPress } from './terminal/key-press';
import { checkCost } from './websites/check-cost';
import { manySites } from './websites/many-sites';
import { yara } from './yara';

const BENCHMARKS: Benchmark[] = [
  helpStart,
  idleMemory,
  firstPage,
  firstFrame,
  keyPress,
  flood,
  importSpeed,
  importMemory,
  hunts,
  storage,
  manyIndicators,
  pastMatching,
  addresses,
  sigma,
  yara,
  models,
  capture,
  dumps,
  checkCost,
  manySites,
];

function describe({ ours, peer, unit, target }: Comparison): string {
  const show = ({ label, value }: Measured): string =>
    `${label} ${Number(value.toPrecision(3))} ${unit}`;
  const ratio = ours.value / peer.value;
  const met = target !== undefined && ratio <= target;
  if (target !== undefined && !met) process.exitCode = 1;
  const verdict = target === undefined ? '' : `, target ${target}x: ${met ? 'met' : 'MISSED'}`;
  return `  ${show(ours)} / ${show(peer)} = ${ratio.toFixed(2)}x${verdict}`;
}

function refuse(message: string): never {
  console.error(message);
  process.exit(2);
}

const names = process.argv.slice(2);
const known = BENCHMARKS.map(({ name }) => name);
const unknown = names.find((name) => !known.includes(name));
if (unknown) refuse(`There is no benchmark "${unknown}". Choose from: ${known.join(', ')}`);
if (!existsSync('dist/cli.js')) refuse('The benchmarks run the built program: npm run build');

const load = loadavg()[0]?.toFixed(1);
console.log(`Node ${process.versions.node}, ${availableParallelism()} cores, load ${load}`);
for (const benchmark of BENCHMARKS) {
  if (names.length > 0 && !names.includes(benchmark.name)) continue;
  console.log(`${benchmark.name}: ${benchmark.title}`);
  for (const comparison of await benchmark.run()) console.log(describe(comparison));
}
