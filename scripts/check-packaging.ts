// Installs the tarball outside the checkout, and makes it do the main job. With PARAPET_DEEP, the
// git URL too, which installs and builds everything again.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { clientExample } from '@parapet/testkit/client-example';
import { startProgram, type RunningProgram } from '@parapet/testkit/program';
import { startWebTarget } from '@parapet/testkit/web-target';

const LISTED = '203.0.113.7';
const REQUEST = '- - [25/Dec/2026:10:00:00 +0000] "GET / HTTP/1.1" 200 512 "-" "curl"';
const WALLET = 'bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kv8f3t4';

type Scanned = { findings: { rule: string }[] };

const scratch = mkdtempSync(join(tmpdir(), 'parapet-packaging-'));

function npm(cwd: string, ...args: string[]): void {
  // What `npm run` sets would make the install behave as part of this checkout.
  const outside = Object.entries(process.env).filter(
    ([name]) => !/^npm_(config_local_prefix|package_|lifecycle_)|^INIT_CWD$/.test(name),
  );
  execFileSync('npm', [...args, '--loglevel=error', '--no-audit', '--prefer-offline'], {
    cwd,
    env: Object.fromEntries(outside),
    stdio: ['ignore', 'ignore', 'inherit'],
  });
}

async function doTheMainJob(server: RunningProgram): Promise<void> {
  const parapet = async <Answer>(...args: string[]): Promise<Answer> => {
    const { status, stdout, stderr } = await server.cli([...args, '--json'], { cwd: scratch });
    assert.equal(status, 0, `parapet ${args.join(' ')}: ${stderr}${stdout}`);
    return JSON.parse(stdout) as Answer;
  };

  const page = await (await fetch(`${server.url}/dashboard`)).text();
  const script = /src="(\/assets\/[^"]+\.js)"/.exec(page)?.[1];
  assert.equal((await fetch(`${server.url}${script}`)).status, 200);

  const target = await startWebTarget();
  try {
    const site = await parapet<{ id: string }>('site', 'add', target.url);
    const [check] = await parapet<{ status: string }[]>('site', 'check', site.id);
    assert.equal(check?.status, 'ok');
  } finally {
    await target.stop();
  }

  await parapet('import', 'access.log', 'bad-addresses.txt');
  const alerts = await parapet<{ title: string }[]>('alert', 'list');
  assert.equal(alerts.filter(({ title }) => title.includes(LISTED)).length, 1);
  assert.equal((await parapet<{ total: number }>('hunt', 'source.ip:203.0.113.0/24')).total, 1);
  assert.equal(
    (await parapet<{ riskLevel: string }>('address', 'analyze', WALLET)).riskLevel,
    'high',
  );

  // Inside a gzip file, only the built-in engine can find the marker, whatever is on the path.
  const scan = await parapet<Scanned>('scan', 'marked.sh.gz', '--rules', 'marker.yar');
  assert.equal(scan.findings[0]?.rule, 'Marker');
  await parapet('import', 'marker.yar');
  await parapet('import', 'marked.sh.gz');
  const [sample] = await parapet<{ summary: string }[]>('sample', 'list');
  assert.match(sample?.summary ?? '', /^Malicious.*Marker/);
  await parapet('smoke');
}

// Were the declarations missing or `any`, these expected errors would not come.
const MISTAKES = `
// @ts-expect-error
await client.call(api.alerts.get);
// @ts-expect-error
for await (const alert of client.items(api.alerts.list)) console.log(alert.tittle);
`;

/** As someone else's project would: with Node's own resolution, and no check of libraries skipped. */
function scriptIt(project: string, { client }: RunningProgram): void {
  writeFileSync(join(project, 'typed.mts'), clientExample() + MISTAKES);
  const flags = '--noEmit --strict --module nodenext --target es2022 --types node'.split(' ');
  const types = ['--typeRoots', resolve('node_modules/@types')];
  execFileSync(resolve('node_modules/.bin/tsc'), [...flags, ...types, 'typed.mts'], {
    cwd: project,
    stdio: 'inherit',
  });
  writeFileSync(join(project, 'example.mjs'), clientExample());
  writeFileSync(join(project, 'access.log'), `198.51.100.2 ${REQUEST}\n`);
  const printed = execFileSync(process.execPath, ['example.mjs'], {
    cwd: project,
    env: { PARAPET_SERVER: client.server, PARAPET_TOKEN: client.options.token },
    encoding: 'utf8',
  });
  assert.match(printed, /^Records: 1\nUnclosed: /);
}

async function check(name: string, source: string): Promise<void> {
  const project = join(scratch, name);
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{"private": true}');
  npm(project, 'install', source);
  const server = await startProgram({ program: join(project, 'node_modules/.bin/parapet') });
  try {
    await doTheMainJob(server);
    scriptIt(project, server);
  } finally {
    await server.stop();
  }
  console.log(`Installed from ${name}, Parapet does the main job.`);
}

try {
  writeFileSync(join(scratch, 'access.log'), `${LISTED} ${REQUEST}\n198.51.100.1 ${REQUEST}\n`);
  writeFileSync(join(scratch, 'bad-addresses.txt'), `${LISTED}\n${WALLET}\n`);
  writeFileSync(join(scratch, 'marker.yar'), 'rule Marker { strings: $a = "INERT" condition: $a }');
  writeFileSync(join(scratch, 'marked.sh.gz'), gzipSync(`#!/bin/sh\necho${' INERT'.repeat(9)}\n`));
  npm(process.cwd(), 'pack', '--pack-destination', scratch);
  const tarball = readdirSync(scratch).find((file) => file.endsWith('.tgz'));
  await check('tarball', join(scratch, tarball ?? ''));
  if (process.env.PARAPET_DEEP) await check('git', `git+${pathToFileURL(process.cwd()).href}`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
