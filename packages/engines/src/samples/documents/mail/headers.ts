import { isIP } from 'node:net';

export interface Header {
  /** In lower case. */
  key: string;
  value: string;
}

const MAX_HEADER = 8000;

export const valuesOf = (headers: Header[], wanted: string): string[] =>
  headers
    .filter(({ key }) => key === wanted)
    .map(({ value }) => value.slice(0, MAX_HEADER).replace(/\s+/g, ' '));

const withoutComments = (value: string): string =>
  value.replace(/\([^()]*\)/g, ' ').replace(/\([^()]*\)/g, ' ');

export interface Hop {
  from: string | null;
  address: string | null;
  by: string | null;
  protocol: string | null;
  time: string | null;
}

/** From the sender on. Each server writes its line above the others. */
export function routeOf(headers: Header[]): Hop[] {
  return valuesOf(headers, 'received')
    .reverse()
    .map((line) => {
      const plain = withoutComments(line);
      const after = (word: string): string | null =>
        new RegExp(`(?:^| )${word} +([^ ;]+)`, 'i').exec(plain)?.[1] ?? null;
      const [origin = ''] = /^from /i.test(line) ? line.split(/ by /i, 1) : [];
      // What the sender called itself comes first, or after "helo"; it may be any address.
      const addresses = origin
        .replace(/helo[= ]\S+/gi, '')
        .replace(/IPv6:/gi, '')
        .split(/[\s()[\]]+/)
        .filter((word) => isIP(word));
      const time = plain.includes(';') ? Date.parse(plain.slice(plain.lastIndexOf(';') + 1)) : NaN;
      return {
        from: after('from'),
        address: addresses.at(-1) ?? null,
        by: after('by'),
        protocol: after('with'),
        time: Number.isNaN(time) ? null : new Date(time).toISOString(),
      };
    });
}

export interface Check {
  method: string;
  result: string;
  domain: string | null;
  checkedBy: string | null;
  /** It is from the last server to check. A sender can write any of the others. */
  isTrusted: boolean;
}

export function checksOf(headers: Header[]): Check[] {
  const lines = valuesOf(headers, 'authentication-results').map((line) => {
    const clauses = withoutComments(line.replace(/"[^"]*"/g, '')).split(';');
    // Microsoft 365 leaves its own name out.
    const [first = ''] = clauses;
    return { clauses, checkedBy: first.includes('=') ? null : first.trim().split(' ')[0] || null };
  });
  const settled = new Set<string>();
  const checks = lines.flatMap(({ clauses, checkedBy }, index) => {
    // Some servers write a line for each method; only the uppermost of each counts.
    const isOwn = index === 0 || (checkedBy !== null && checkedBy === lines[0]?.checkedBy);
    const own = clauses.flatMap((clause): Check[] => {
      const [, method, result] = /^ *([a-z-]+) *= *([a-z]+)/.exec(clause.toLowerCase()) ?? [];
      if (!method || !result) return [];
      const identity = /(?:header\.(?:from|d|i)|smtp\.(?:mailfrom|helo))=(\S+)/i.exec(clause)?.[1];
      const domain = identity?.split('@').at(-1)?.toLowerCase() ?? null;
      return [{ method, result, domain, checkedBy, isTrusted: isOwn && !settled.has(method) }];
    });
    for (const { method } of own) settled.add(method);
    return own;
  });
  const result = valuesOf(headers, 'received-spf')[0]?.split(' ')[0]?.toLowerCase();
  if (!result || settled.has('spf')) return checks;
  return [...checks, { method: 'spf', result, domain: null, checkedBy: null, isTrusted: true }];
}
