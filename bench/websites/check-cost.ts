import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '@parapet/core';
import { freePort } from '@parapet/testkit/free-port';
import type { Benchmark, Comparison } from '../benchmark';
import { cpuSecondsOf } from '../process-tree';
import { ensureAllUp, ROUND, startFleet } from './fleet';
import { startTargets, type Scheme, type Targets } from './targets';

const PEER = 'prometheus-blackbox-exporter';
const CASES: { scheme: Scheme; sites: number; target: number }[] = [
  { scheme: 'http', sites: 7500, target: 1 },
  { scheme: 'https', sites: 2500, target: 3.5 },
];
// The peer is asked in bursts as Parapet's scheduler starts its checks.
const BURST_EVERY_MS = 250;

/** CPU milliseconds of the process for each page that it fetches during `work`. */
async function costOfEach(
  pid: number,
  { arrivals }: Targets,
  work: () => Promise<unknown>,
): Promise<number> {
  arrivals.clear();
  const before = cpuSecondsOf(pid);
  await work();
  return ((cpuSecondsOf(pid) - before) * SECOND) / [...arrivals.values()].flat().length;
}

async function peerCost(targets: Targets, scheme: Scheme, sites: number): Promise<number> {
  const config = join(targets.folder, 'blackbox.yml');
  const http = { preferred_ip_protocol: 'ip4', tls_config: { ca_file: targets.authorityFile } };
  writeFileSync(config, JSON.stringify({ modules: { http_2xx: { prober: 'http', http } } }));
  const address = `127.0.0.1:${await freePort()}`;
  const peer = spawn(PEER, [`--config.file=${config}`, `--web.listen-address=${address}`], {
    stdio: 'ignore',
  });
  await once(peer, 'spawn').catch(() =>
    Promise.reject(new Error(`This benchmark needs Debian's ${PEER}.`)),
  );

  async function probe(): Promise<void> {
    // Uncompressed, which is the cheaper for the peer.
    const reply = await fetch(`http://${address}/probe?target=${targets.urlOf(scheme, '/')}`, {
      headers: { 'accept-encoding': 'identity' },
    });
    if (!(await reply.text()).includes('probe_success 1'))
      throw new Error("The peer's probe failed");
  }
  async function probeFor(milliseconds: number): Promise<void> {
    const burst = { length: Math.round((sites * BURST_EVERY_MS) / ROUND) };
    for (let spent = 0; spent < milliseconds; spent += BURST_EVERY_MS)
      await Promise.all([sleep(BURST_EVERY_MS), ...Array.from(burst, probe)]);
  }
  try {
    await sleep(SECOND);
    await probeFor(2 * SECOND);
    return await costOfEach(peer.pid ?? 0, targets, () => probeFor(ROUND / 3));
  } finally {
    peer.kill();
  }
}

async function ownCost(targets: Targets, scheme: Scheme, sites: number): Promise<number> {
  // So that deleting old logs is part of the cost, as it is once a server has run for a while.
  const env = { PARAPET_CHECK_LOGS_KEPT: String(sites) };
  const program = await startFleet(targets, Array<Scheme>(sites).fill(scheme), env);
  try {
    await sleep(ROUND);
    const cost = await costOfEach(program.pid, targets, () => sleep(ROUND));
    await ensureAllUp(program);
    return cost;
  } finally {
    await program.stop();
  }
}

export const checkCost: Benchmark = {
  name: 'checks',
  title: "the CPU time of a scheduled check, stored, and of blackbox_exporter's probe",
  async run() {
    const targets = await startTargets();
    const comparisons: Comparison[] = [];
    try {
      for (const { scheme, sites, target } of CASES) {
        const peer = { label: 'blackbox_exporter', value: await peerCost(targets, scheme, sites) };
        const ours = { label: `${scheme} check`, value: await ownCost(targets, scheme, sites) };
        comparisons.push({ ours, peer, unit: 'ms', target });
      }
      return comparisons;
    } finally {
      targets.stop();
    }
  },
};
