import { describe, expect, it } from 'vitest';
import { judgeSecurity } from './security';

// Loses nothing, and earns only the 5 points for framing.
const SOUND = {
  'content-security-policy': "default-src 'self'; style-src 'unsafe-inline'",
  'strict-transport-security': 'max-age=31536000',
  'x-content-type-options': 'nosniff',
  'x-frame-options': 'DENY',
};

function hop(url: string, headers = {}) {
  const present = Object.entries(headers).filter(([, value]) => value !== null);
  return {
    url: new URL(url),
    headers: Object.fromEntries(present.map(([name, value]) => [name, [value].flat()])),
  };
}

const judge = (changes = {}, redirects = []) =>
  judgeSecurity({ ...hop('https://a.test/', { ...SOUND, ...changes }), redirects });

describe('the security check', () => {
  it('finds nothing on a sound site, and never scores above 100', () => {
    expect(judge({ 'referrer-policy': 'no-referrer' })).toMatchObject({
      status: 'ok',
      securityScore: 100,
      findings: [],
    });
  });

  it('only warns about a bare site, with a fix for each finding', () => {
    const result = judgeSecurity({ ...hop('http://a.test/'), redirects: [] });
    expect(result).toMatchObject({ status: 'warning', securityScore: 10 });
    expect(result.errorMessage).toBe('There is no Content-Security-Policy (and 4 more findings)');
    expect(result.findings.every(({ fix }) => fix.length > 0)).toBe(true);
  });

  it.each([
    [75, 'content-security-policy', null],
    [80, 'content-security-policy', "script-src 'self' 'unsafe-inline'; object-src 'none'"],
    [80, 'content-security-policy', "script-src 'self'"],
    [80, 'content-security-policy', "default-src 'self' http://cdn.test"],
    [95, 'content-security-policy', "default-src 'self' 'unsafe-eval'"],
    [95, 'content-security-policy', "default-src 'self'; img-src http://cdn.test"],
    [
      100,
      'content-security-policy',
      "script-src 'nonce-a' 'strict-dynamic' 'unsafe-inline' https:; object-src 'none'",
    ],
    [80, 'strict-transport-security', null],
    [80, 'strict-transport-security', 'includeSubDomains'],
    [95, 'strict-transport-security', 'max-age=3600'],
    [80, 'x-frame-options', 'sometimes'],
    [70, 'set-cookie', 'SESSIONID=1; Secure'],
    [95, 'set-cookie', 'SESSIONID=1; HttpOnly'],
    [80, 'set-cookie', 'csrftoken=1; Secure'],
    [80, 'set-cookie', 'theme=1; SameSite=None'],
  ])('scores %i for %s: %s', (score, name, value) => {
    expect(judge({ [name]: value }).securityScore).toBe(score);
  });

  it('charges only the worst cookie, and in full when HSTS does not cover for it', () => {
    const result = judge({ 'set-cookie': 'SESSIONID=1', 'strict-transport-security': null });
    expect(result.securityScore).toBe(40);
    expect(result.findings).toHaveLength(3);
  });

  it.each([
    ['x-content-type-options', null, /guess content types/],
    ['referrer-policy', 'no-referrer, unsafe-url, nonsense', /unsafe-url/],
    ['cross-origin-opener-policy', ['same-origin', 'same-origin'], /Opener-Policy is invalid/],
  ])('reports a weak %s even when bonuses make up for it', (name, value, problem) => {
    expect(judge({ [name]: value })).toMatchObject({
      securityScore: 100,
      errorMessage: expect.stringMatching(problem),
    });
  });

  it('holds two policies in force, as two headers or as one', () => {
    const policies = ["default-src *; frame-ancestors 'none'", "default-src 'self'"];
    for (const value of [policies, policies.join(', ')]) {
      expect(judge({ 'content-security-policy': value, 'x-frame-options': null }).findings).toEqual(
        [],
      );
    }
  });

  it('judges the way to HTTPS and the cookies set on it, keeping no value', () => {
    const result = judge({}, [hop('http://b.test/', { 'set-cookie': 'login=hunter2; Secure' })]);
    expect(result.findings.map(({ problem }) => problem)).toEqual([
      'A session cookie can be read by scripts: login',
      'The redirect to HTTPS goes to another host',
    ]);
    expect(JSON.stringify(result)).not.toContain('hunter2');
  });
});
