import { describe, expect, it, vi } from 'vitest';
import { nameResolver } from './names';

function resolverWith(v4: string[] | string, v6: string[] | string) {
  const answer = (given) => async () => {
    if (Array.isArray(given)) return given;
    throw Object.assign(new Error(given), { code: given });
  };
  const system = vi.fn(async () => ['192.0.2.99']);
  return {
    system,
    resolve: nameResolver(() => ({ resolve4: answer(v4), resolve6: answer(v6) }), system),
  };
}

describe('resolving a name', () => {
  it('is content with one family', async () => {
    expect(await resolverWith('ESERVFAIL', ['2001:db8::1']).resolve('a.test')).toEqual([
      '2001:db8::1',
    ]);
  });

  it("keeps a dead domain out of the system's short queue", async () => {
    const { resolve, system } = resolverWith('ETIMEOUT', 'ETIMEOUT');
    await expect(resolve('a.test')).rejects.toThrow('The DNS servers gave no answer for a.test');
    expect(system).not.toHaveBeenCalled();
  });

  it('leaves short names, and names that DNS does not know, to the system', async () => {
    expect(await resolverWith(['192.0.2.1'], []).resolve('intranet')).toEqual(['192.0.2.99']);
    expect(await resolverWith('ENOTFOUND', 'ENOTFOUND').resolve('a.test')).toEqual(['192.0.2.99']);
  });
});
