import { expect, test } from 'vitest';
import { loginPath, returnPath } from './return-path';

test('signing in leads back to the page that was asked for, with its filter', () => {
  const from = '/threats?q=a+%26+b&alert=7';
  const next = new URL(loginPath(from), 'http://localhost').searchParams.get('next');
  expect(returnPath(next)).toBe(from);
});

test.each(['', 'https://example.com', '//example.com', '/\\example.com', '/\t/example.com'])(
  'a link cannot send someone on to %j',
  (next) => expect(returnPath(next)).toBe('/dashboard'),
);
