import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { api, SECOND } from '@parapet/core';
import { startProgram } from '@parapet/testkit/program';
import { withinBudget, type Benchmark } from './benchmark';
import { residentMegabytes } from './process-tree';

const BUDGET_MB = 300;
const BARE_SERVER = "require('http').createServer().listen(0, '127.0.0.1', console.log)";

async function bareServerMegabytes(): Promise<number> {
  const child = spawn(process.execPath, ['-e', BARE_SERVER]);
  await once(child.stdout, 'data');
  const megabytes = residentMegabytes();
  child.kill();
  await once(child, 'close');
  return megabytes;
}

export const idleMemory: Benchmark = {
  name: 'idle',
  title: 'the memory of a server that has answered and then rests',
  async run() {
    const peer = { label: 'bare Node server', value: await bareServerMegabytes() };
    const program = await startProgram();
    try {
      await program.client.call(api.metrics.get);
      await program.client.call(api.events.activity);
      await sleep(5 * SECOND);
      const ours = { label: 'resident', value: residentMegabytes() };
      return [withinBudget(ours, BUDGET_MB, 'MB'), { ours, peer, unit: 'MB' }];
    } finally {
      await program.stop();
    }
  },
};
