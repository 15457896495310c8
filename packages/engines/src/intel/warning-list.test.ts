import { describe, expect, it } from 'vitest';
import { flaggedBy, readIntel } from './read.fixture';

const list = (type: string, ...entries: string[]) => ({
  name: 'Harmless',
  type,
  matching_attributes: ['email-src'],
  list: entries,
});

describe('warning lists', () => {
  it.each(['hostname', 'substring'])(
    'a %s list covers subdomains and no look-alike',
    async (type) => {
      const values = ['login-example.com', 'example.com.example.net', 'a.example.com'];
      expect(await flaggedBy(list(type, 'example.com'), values)).toEqual(['a.example.com']);
    },
  );

  it('a network flags the addresses and networks inside it, and none wider', async () => {
    const values = ['192.168.4.9', '192.168.0.0/16', '192.168.4.0/24', '192.0.0.0/8'];
    expect(await flaggedBy(list('cidr', '192.168.0.0/16'), values)).toEqual(values.slice(0, 3));
  });

  it('a string stands for itself alone, unless it starts with a dot', async () => {
    const values = ['example.com', 'a.example.org', 'a.example.com'];
    expect(await flaggedBy(list('string', 'EXAMPLE.com', '.example.org'), values)).toEqual(
      values.slice(0, 2),
    );
  });

  it('uses the expressions that run in linear time, and counts the others', async () => {
    const file = list('regex', String.raw`/^abuse\@/i`, String.raw`/(a)\1/`);
    expect(await flaggedBy(file, ['abuse@example.org', 'aa@example.org'])).toEqual([
      'abuse@example.org',
    ]);
    expect((await readIntel(file)).warnings).toEqual([expect.stringContaining('1 entry')]);
  });
});
