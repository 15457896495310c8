import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '@parapet/core';
import type { RunningProgram } from '@parapet/testkit/program';
import { millisecondsOf, percentile, withinBudget, type Benchmark } from '../benchmark';
import { withSignedInPage } from '../browser';
import { peakMegabytesOf } from '../process-tree';
import { ensureAllUp, pathOf, ROUND, startFleet } from './fleet';
import { startTargets, type Scheme, type Targets } from './targets';

const SITES = 10_000;
const FEW_SITES = 10;
const ROUNDS = 2;
const PAGE_LOADS = 11;

const schemesOf = (length: number): Scheme[] =>
  Array.from({ length }, (_, index) => (index % 4 === 0 ? 'https' : 'http'));

/** The median time until the page shows its first site. */
function pageMilliseconds(program: RunningProgram): Promise<number> {
  return withSignedInPage(program, async (page) => {
    const times: number[] = [];
    while (times.length < PAGE_LOADS) {
      await page.goto('about:blank');
      const load = async (): Promise<void> => {
        await page.goto('/website-monitoring?tab=websites');
        await page.waitForFunction(() => /Site \d/.test(document.body.textContent));
      };
      times.push(await millisecondsOf(load));
    }
    return percentile(times, 50);
  });
}

/** As the targets saw it: how much later than one interval after the last each request came. */
function latenessOf({ arrivals }: Targets): number[] {
  return Array.from({ length: SITES }, (_, index) => {
    const [first = 0, ...later] = arrivals.get(pathOf(index)) ?? [];
    const gaps = later.map((time, at) => time - (later[at - 1] ?? first) - ROUND);
    return gaps.length > 0 ? gaps : [Infinity];
  }).flat();
}

export const manySites: Benchmark = {
  name: 'sites',
  title: '10,000 sites at 60 seconds, a quarter of them HTTPS',
  async run() {
    const targets = await startTargets();
    const few = await startFleet(targets, schemesOf(FEW_SITES));
    const withFew = await pageMilliseconds(few).finally(() => few.stop());
    const program = await startFleet(targets, schemesOf(SITES));
    try {
      // The first checks, which also inspect each site, were a backlog; their echo is let pass.
      await sleep(ROUND);
      targets.arrivals.clear();
      await sleep((ROUNDS + 0.5) * ROUND);
      const late = percentile(latenessOf(targets), 99);
      const withMany = await pageMilliseconds(program);
      await ensureAllUp(program);
      return [
        withinBudget({ label: 'late (p99)', value: late / SECOND }, 1, 's'),
        withinBudget({ label: 'peak memory', value: peakMegabytesOf(program.pid) }, 500, 'MB'),
        {
          ours: { label: 'page', value: withMany },
          peer: { label: 'with ten sites', value: withFew },
          unit: 'ms',
          target: 2,
        },
      ];
    } finally {
      await program.stop();
      targets.stop();
    }
  },
};
