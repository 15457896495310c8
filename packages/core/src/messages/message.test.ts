import { expect, it } from 'vitest';
import { mailtoLink } from './message';

it('keeps the punctuation of an address or a subject from becoming a header of the reply', () => {
  expect(mailtoLink('a?cc=b+c@example.com', 'Re: 1+1 &bcc=x')).toBe(
    'mailto:a%3Fcc%3Db%2Bc@example.com?subject=Re%3A%201%2B1%20%26bcc%3Dx',
  );
});
