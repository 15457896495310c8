import { expect, it } from 'vitest';
import { proxyFor } from './proxy';

const HTTPS_PROXY = 'http://proxy.example:3128';

it.each([
  ['https://soc.example.com', '', true],
  ['https://soc.example.com', '*', false],
  ['https://soc.example.com', 'other.example, Example.COM', false],
  ['https://soc.example.com', '.example.com', false],
  ['https://soc.example.com', '*.example.com', false],
  ['https://soc.notexample.com', 'example.com', true],
  ['https://soc.example.com', 'example.com:443', false],
  ['https://soc.example.com:8443', 'example.com:443', true],
  ['https://192.0.2.7', '192.0.2.0/24', false],
  ['https://192.0.2.7', '2.7,192.0.3.0/24,192.0.2.0/99', true],
  ['https://[2001:db8::1]', '2001:db8::/32', false],
  ['https://[2001:db8::1]:7420', '[2001:db8::1]:7420', false],
  ['https://localhost:7420', '', false],
  ['https://127.0.0.2', '', false],
  ['https://[::1]', '', false],
  ['http://soc.example.com', '', false],
])('for %s with NO_PROXY=%j, takes the proxy: %s', (address, NO_PROXY, isTaken) => {
  expect(proxyFor(address, { HTTPS_PROXY, NO_PROXY }) !== null).toBe(isTaken);
});

it('prefers the lower-case name, and takes a bare host as http', () => {
  const variables = { HTTP_PROXY: 'upper.example', http_proxy: 'lower.example:8080' };
  expect(proxyFor('http://soc.example.com', variables).href).toBe('http://lower.example:8080/');
});

it('refuses a proxy of another kind, without repeating its password', () => {
  const variables = { HTTPS_PROXY: 'socks5://ada:hunter2@proxy.example' };
  expect(() => proxyFor('https://soc.example.com', variables)).toThrow(
    /^HTTPS_PROXY is not an address(?!.*hunter2)/,
  );
});
