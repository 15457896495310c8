import { describe, expect, it } from 'vitest';
import { MadeChain } from '../made-chain';
import { ExplorerFailure } from '../source';
import { RequestBudget } from './budget';
import { Tracer } from './tracer';

const KINDS = { exchange: 'label', mixer: 'label', gang: 'ransomware' };
const screen = async (addresses) =>
  addresses.map((address) => ({
    riskLevel: 'low',
    findings: KINDS[address] ? [{ kind: KINDS[address] }] : [],
    isMixer: address === 'mixer',
  }));

async function trace(chain, { hops = 5, requests = 50, failAt = 0 } = {}) {
  const budget = new RequestBudget(requests);
  const source = chain.source(() => {
    budget.spend();
    if (budget.used === failAt) throw new ExplorerFailure('It is down');
  });
  const traced = await new Tracer('root', { hops, source, budget, screen }).run();
  const at = traced.nodes.map(({ address, tracedUnits, end }) => [address, [+tracedUnits, end]]);
  return { ...traced, at: Object.fromEntries(at) };
}

function bitcoin(funds) {
  const chain = new MadeChain('outputs');
  chain.spend([], funds);
  return chain;
}

describe('on Bitcoin', () => {
  function peeled() {
    const chain = bitcoin({ root: 1000, clean: 600 });
    chain.spend(['root'], { gang: 600, small: 200, root: 200 });
    chain.spend(['gang', 'clean'], { exchange: 800, gang: 400 });
    chain.spend(['gang'], { mixer: 400 });
    chain.spend(['exchange'], { customer: 800 });
    return chain;
  }

  it('shares traced funds among outputs, through change and ransomware, up to labels', async () => {
    const { at, exposures, edges, complete } = await trace(peeled());
    expect(at).toEqual({
      root: [800, null],
      gang: [600, null],
      small: [200, 'unspent'],
      exchange: [400, 'labelled'],
      mixer: [200, 'labelled'],
    });
    expect(exposures).toMatchObject([
      { address: 'gang', share: 0.75 },
      { address: 'exchange', share: 0.5, path: ['root', 'gang', 'exchange'] },
      { address: 'mixer', share: 0.25, path: ['root', 'gang', 'mixer'] },
    ]);
    expect(edges.filter(({ mixing }) => mixing)).toMatchObject([{ to: 'mixer' }]);
    expect(complete).toBe(true);
  });

  it("leaves out an address's other business", async () => {
    const chain = bitcoin({ root: 100, next: 900 });
    chain.spend(['next'], { mixer: 900 });
    chain.spend(['root'], { next: 100 });
    expect((await trace(chain)).at).toEqual({ root: [100, null], next: [100, 'unspent'] });
  });

  it('adds up funds that split and meet again', async () => {
    const chain = bitcoin({ root: 100 });
    chain.spend(['root'], { a: 70, b: 30 });
    chain.spend(['a', 'b'], { c: 100 });
    chain.spend(['c'], { exchange: 100 });
    const { exposures, requests } = await trace(chain);
    expect(exposures).toMatchObject([{ share: 1, path: ['root', 'a', 'c', 'exchange'] }]);
    expect(requests).toBe(5);
  });

  it('stops at a CoinJoin', async () => {
    const chain = bitcoin({ root: 9000, b: 9000, c: 9000 });
    chain.spend(['root'], { a: 9000 });
    chain.spend(['a', 'b', 'c'], { x: 8900, y: 8900, exchange: 8900 });
    const { at, warnings } = await trace(chain);
    expect(at).toEqual({ root: [9000, null], a: [9000, 'mixing'] });
    expect(warnings).toEqual([expect.stringContaining('CoinJoin')]);
  });

  it('says whether the hops, the budget or a failure ended it', async () => {
    expect(await trace(peeled(), { hops: 1 })).toMatchObject({
      at: { gang: [600, 'hops'] },
      requests: 1,
      complete: true,
    });
    expect(await trace(peeled(), { requests: 3 })).toMatchObject({
      at: { gang: [600, 'budget'], exchange: [400, 'labelled'] },
      requests: 3,
      complete: false,
    });
    expect(await trace(peeled(), { failAt: 2 })).toMatchObject({
      at: { gang: [600, 'failed'], small: [200, 'failed'] },
      requests: 2,
      warnings: ['It is down'],
      complete: false,
    });
    await expect(trace(peeled(), { failAt: 1 })).rejects.toThrow('It is down');
  });

  it('ends when an explorer claims that a transaction spends itself', async () => {
    const chain = bitcoin({ root: 100 });
    const hash = chain.spend(['root'], { next: 100 });
    chain.spenders = () => [hash];
    expect(await trace(chain)).toMatchObject({ at: { next: [100, 'budget'] }, requests: 2 });
  });

  it('keeps a listed address when there are too many to draw', async () => {
    const chain = bitcoin({ root: 9999 });
    chain.spend(['root'], [...Array.from({ length: 400 }, (_, n) => [`a${n}`, 9]), ['mixer', 1]]);
    const { nodes, at, complete } = await trace(chain);
    expect([nodes.length, at.mixer, complete]).toEqual([301, [1, 'labelled'], false]);
  });
});

describe('on Ethereum', () => {
  it('follows only later payments, by their share of the balance', async () => {
    const chain = new MadeChain('accounts');
    chain.transfer('faucet', 'root', 100);
    chain.transfer('faucet', 'next', 500);
    chain.transfer('next', 'earlier', 200);
    chain.transfer('root', 'next', 100);
    chain.transfer('next', 'nowhere', 50, { failed: true });
    chain.transfer('next', 'exchange', 200);
    chain.mine('2024-03-01');
    chain.transfer('faucet', 'next', 300);
    chain.transfer('next', 'mixer', 100);
    expect((await trace(chain)).at).toEqual({
      root: [100, null],
      next: [100, 'unspent'],
      exchange: [50, 'labelled'],
      mixer: [10, 'labelled'],
    });
  });

  it('follows a contract that passes funds on at once, and counts a circle once', async () => {
    const chain = new MadeChain('accounts');
    chain.transfer('faucet', 'root', 100);
    chain.transfer('root', 'a', 100, { internal: [['a', 'b', 100]] });
    chain.transfer('b', 'c', 100);
    chain.transfer('c', 'b', 100);
    chain.transfer('b', 'exchange', 100);
    chain.mine('2024-03-01');
    const { at, exposures } = await trace(chain);
    expect(at).toMatchObject({ a: [100, null], b: [100, null], exchange: [100, 'labelled'] });
    expect(exposures).toMatchObject([{ share: 1 }]);
  });
});
