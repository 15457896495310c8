import { scratchFolder } from '@parapet/testkit';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { Context } from '../context';
import { rememberSignIn } from '../credentials';
import { Output } from '../output';
import { connect, knownServers } from '../servers';
import { addServer, chooseServer, removeServer } from './actions';

const [ONE, TWO] = ['http://127.0.0.1:1', 'http://127.0.0.1:2'];
const nowhere = { write() {} };
const context = (options = {}) => new Context(options, new Output({}, nowhere, nowhere));
const add = (name, url, options) => addServer(context(options), { name, url });

beforeEach(() => void vi.stubEnv('XDG_CONFIG_HOME', scratchFolder()));
afterEach(() => vi.unstubAllEnvs());

it("connects by name, with the name's organisation and the address's sign-in", () => {
  add('prod', `${ONE}/`);
  add('acme', ONE, { org: 'Acme' });
  rememberSignIn(ONE, { token: 'one' });
  expect(connect({}).options).toEqual({ server: ONE, token: 'one' });
  expect(connect({ server: 'ACME' }).options).toMatchObject({ token: 'one', organisation: 'Acme' });
  expect(connect({ server: 'acme', org: 'Other' }).options.organisation).toBe('Other');
});

it('keeps to the chosen server through a sign-in to another', () => {
  add('prod', ONE);
  add('staging', TWO);
  chooseServer(context(), { name: 'staging' });
  rememberSignIn(ONE, { token: 'one' });
  expect(connect({}).options).toEqual({ server: TWO });
  expect(knownServers()).toMatchObject([
    { name: 'prod', current: false, signedIn: true },
    { name: 'staging', current: true, signedIn: false },
  ]);
});

it('does not move to an organisation just because a name was added for it', () => {
  rememberSignIn(ONE, { token: 'one' });
  add('acme', ONE, { org: 'Acme' });
  expect(connect({}).options).toEqual({ server: ONE, token: 'one' });
  expect(knownServers().find(({ current }) => current)).toMatchObject({ name: null, url: ONE });
});

it('takes no token along when a name is given to another address', () => {
  add('prod', ONE);
  rememberSignIn(ONE, { token: 'one' });
  removeServer(context(), { name: 'prod' });
  add('prod', TWO);
  expect(connect({ server: 'prod' }).options).toEqual({ server: TWO });
});

it('refuses a taken name, a bad name or address, and an unknown name', () => {
  add('prod', ONE);
  expect(() => add('Prod', TWO)).toThrow('already names');
  expect(() => add(TWO, 'staging')).toThrow('letters, digits');
  expect(() => add('staging', 'localhost:7420')).toThrow('Give an address');
  expect(() => connect({ server: 'prdo' })).toThrow('one of these names: prod');
  expect(knownServers()).toHaveLength(1);
});
