import { expect, test } from 'vitest';
import { passkeyObstacle } from './passkey-obstacle';

const at = (origin, publicUrl = origin, changes = {}) =>
  passkeyObstacle({ origin, publicUrl, secureContext: true, browserHasPasskeys: true, ...changes });

test('passkeys work at the public address, and through a tunnel to localhost', () => {
  expect(at('https://soc.example.com')).toBeNull();
  expect(at('http://localhost:9000', 'http://localhost:7420')).toBeNull();
});

test('each obstacle is named', () => {
  expect(at('https://203.0.113.5')).toContain('bare address (203.0.113.5)');
  expect(at('http://[::1]:7420')).toContain('bare address');
  expect(at('http://soc.test', undefined, { secureContext: false })).toContain('plain HTTP');
  expect(at('https://old.test', 'https://soc.test')).toContain('only at https://soc.test,');
  expect(at('https://soc.test:8443', 'https://soc.test')).toContain('only at https://soc.test,');
  expect(at('https://soc.test', undefined, { browserHasPasskeys: false })).toContain('browser');
});
