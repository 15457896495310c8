import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { inspectSecurity } from './inspect';

// Loses nothing, and earns only the 5 points for framing.
const SOUND = {
  'content-type': 'text/html',
  'content-security-policy': "default-src 'self'; style-src 'unsafe-inline'",
  'strict-transport-security': 'max-age=31536000',
  'x-content-type-options': 'nosniff',
  'x-frame-options': 'DENY',
};
const CSP = 'content-security-policy';

function response(url, headers = {}, rest = {}) {
  const present = Object.entries(headers).filter(([, value]) => value !== null);
  return {
    url: new URL(url),
    status: 'location' in headers ? 301 : 200,
    headers: Object.fromEntries(present.map(([name, value]) => [name, [value].flat()])),
    redirects: [],
    body: { bytes: Buffer.from('<p>Hello') },
    ...rest,
  };
}

const noPlainHttp = ({ url, method }) => (method === 'OPTIONS' ? response(url) : null);

async function inspect({
  url = 'https://www.a.test/',
  headers,
  html,
  answer = noPlainHttp,
  ...rest
} = {}) {
  const asked = [];
  const page = response(url, { ...SOUND, ...headers }, rest);
  if (html !== undefined) page.body = { bytes: Buffer.from(html) };
  const report = await inspectSecurity(page, async (request) => {
    asked.push(request);
    return answer(request);
  });
  return { ...report, asked, problems: report.findings.map(({ problem }) => problem) };
}

describe('headers and cookies', () => {
  it('finds nothing on a sound site, and never scores above 100', async () => {
    expect(await inspect()).toMatchObject({
      score: 100,
      grade: 'A+',
      findings: [],
      scriptOrigins: [],
    });
  });

  it('lists what a bare site lacks, worst first, each with its fix', async () => {
    const headers = Object.fromEntries(Object.keys(SOUND).map((name) => [name, null]));
    const report = await inspect({ url: 'http://a.test/', headers });
    expect(report).toMatchObject({ score: 10, grade: 'F' });
    expect(report.problems).toEqual([
      'There is no Content-Security-Policy',
      'The site is served over plain HTTP',
      'Strict-Transport-Security is not in force',
      'Other sites can put the page in a frame',
      'Browsers may guess content types',
    ]);
    expect(report.findings.every(({ fix }) => fix.length > 0)).toBe(true);
  });

  it.each([
    [75, 'B', CSP, null],
    [75, 'B', CSP, "default-src 'self'; img-src 'self'; img-src data:"],
    [75, 'B', CSP, "default-src 'self'; script-src 'strict-dynamic'"],
    [80, 'B+', CSP, "script-src 'self' 'unsafe-inline'; object-src 'none'"],
    [80, 'B+', CSP, "script-src 'self'"],
    [80, 'B+', CSP, "default-src 'self'; connect-src http://api.test"],
    [80, 'B+', CSP, ['default-src *', 'default-src http://cdn.test']],
    [95, 'A', CSP, "default-src 'self' 'unsafe-eval'"],
    [95, 'A', CSP, "default-src 'self'; img-src http://cdn.test"],
    [
      100,
      'A+',
      CSP,
      "script-src 'nonce-a' 'strict-dynamic' 'unsafe-inline' https:; object-src 'none'",
    ],
    [80, 'B+', 'strict-transport-security', null],
    [80, 'B+', 'strict-transport-security', 'includeSubDomains'],
    [95, 'A', 'strict-transport-security', 'max-age=3600'],
    [80, 'B+', 'x-frame-options', 'sometimes'],
    [70, 'B', 'set-cookie', 'SESSIONID=1; Secure'],
    [95, 'A', 'set-cookie', 'SESSIONID=1; HttpOnly'],
    [80, 'B+', 'set-cookie', 'csrftoken=1; Secure'],
    [80, 'B+', 'set-cookie', 'theme=1; SameSite=None'],
  ])('gives %i, %s, for %s: %s', async (score, grade, name, value) => {
    expect(await inspect({ headers: { [name]: value } })).toMatchObject({ score, grade });
  });

  it('charges only the worst cookie, and in full when HSTS does not cover for it', async () => {
    const headers = { 'set-cookie': 'SESSIONID=1', 'strict-transport-security': null };
    const { score, findings } = await inspect({ headers });
    expect([score, findings.length]).toEqual([40, 3]);
  });

  it.each([
    ['x-content-type-options', null, /guess content types/],
    ['referrer-policy', 'no-referrer, unsafe-url, nonsense', /unsafe-url/],
    ['cross-origin-opener-policy', ['same-origin', 'same-origin'], /Opener-Policy is invalid/],
    ['server', 'Apache/2.4.41 (Ubuntu) OpenSSL/1.1.1', /version: Apache\/2.4.41, OpenSSL\/1.1.1$/],
    ['x-aspnet-version', '4.0.30319', /version: 4.0.30319$/],
    ['x-generator', 'Drupal 10 (https://www.drupal.org)', /version: Drupal 10$/],
  ])('reports a weak %s even at full score', async (name, value, problem) => {
    expect(await inspect({ headers: { [name]: value } })).toMatchObject({
      score: 100,
      problems: [expect.stringMatching(problem)],
    });
  });

  it.each(['nginx', 'AmazonS3', 'ECS (dcb/7F84)'])('sees no version in %s', async (server) => {
    expect((await inspect({ headers: { server } })).problems).toEqual([]);
  });

  it('holds two policies in force, as two headers or as one', async () => {
    const policies = ["default-src *; frame-ancestors 'none'", "default-src 'self'"];
    for (const value of [policies, policies.join(', ')]) {
      const headers = { [CSP]: value, 'x-frame-options': null };
      expect((await inspect({ headers })).problems).toEqual([]);
    }
  });
});

describe('the further requests', () => {
  const plain = (routes) => (request) => routes[request.url] ?? noPlainHttp(request);
  const to = (location) => response('http://www.a.test/', { location });

  it.each([
    [[], to('https://www.a.test/')],
    [['Plain HTTP is not redirected to HTTPS'], response('http://www.a.test/')],
    [['The redirect to HTTPS goes to another host'], to('https://a.test/')],
    [['The first redirect stays on plain HTTP'], to('/on')],
    [['The redirects from plain HTTP do not end on HTTPS'], to('/nowhere')],
  ])('finds %j on port 80', async (problems, first) => {
    const on = response(
      'https://www.a.test/',
      {},
      { redirects: [response('http://www.a.test/on')] },
    );
    const answer = plain({ 'http://www.a.test/': first, 'http://www.a.test/on': on });
    expect((await inspect({ answer })).problems).toEqual(problems);
  });

  it('sends no path in the clear, and leaves port 80 alone beside another port', async () => {
    const urls = async (url) => (await inspect({ url })).asked.map((request) => request.url);
    expect(await urls('https://u:p@a.test/key?k')).toEqual([
      'https://a.test/key?k',
      'http://a.test/',
    ]);
    expect(await urls('https://a.test:8443/')).toEqual(['https://a.test:8443/']);
  });

  it('judges the way that the check took to HTTPS, and the cookies set on it', async () => {
    const redirects = [response('http://b.test/', { 'set-cookie': 'login=hunter2; Secure' })];
    const { problems, asked } = await inspect({ redirects });
    expect(problems).toEqual([
      'A session cookie can be read by scripts: login',
      'The redirect to HTTPS goes to another host',
    ]);
    expect(asked).toHaveLength(1);
  });

  it.each([
    [50, (origin) => origin, 'true'],
    [100, (origin) => origin, null],
    [100, () => '*', 'true'],
    [100, () => 'https://app.a.test', 'true'],
  ])('scores %i for CORS that allows %s with credentials %s', async (score, allow, credentials) => {
    const answer = ({ url, headers }) =>
      response(url, {
        'access-control-allow-origin': allow(headers.origin),
        'access-control-allow-credentials': credentials,
      });
    expect((await inspect({ url: 'https://a.test:8443/', answer })).score).toBe(score);
  });

  it('says so when CORS could not be tested', async () => {
    expect((await inspect({ answer: () => null })).problems).toEqual([
      expect.stringMatching(/untested/),
    ]);
  });
});

describe('the page', () => {
  it('takes policies from meta tags, except for framing', async () => {
    const { problems } = await inspect({
      headers: { [CSP]: null, 'x-frame-options': null, 'referrer-policy': 'no-referrer' },
      html: `<META HTTP-EQUIV=Content-Security-Policy content="default-src &#39;self&#39;; frame-ancestors 'none'">
        <meta name=referrer content=unsafe-url><meta name=generator content="WordPress 6.4.2"/>`,
    });
    expect(problems).toEqual([
      'Other sites can put the page in a frame',
      'The referrer policy unsafe-url tells other sites too much',
      'The generator meta tag gives away a version: WordPress 6.4.2',
    ]);
  });

  it.each([
    [85, 'src="https://cdn.test/a.js"'],
    [100, 'src="https://cdn.test/a.js" integrity="sha384-x"'],
    [95, 'src="https://static.a.test/a.js"'],
    [70, 'src="http://cdn.test/a.js" integrity="sha384-x"'],
    [40, 'src="//cdn.test/a.js"'],
  ])('scores %i for a short HSTS and a script with %s', async (score, attributes) => {
    const headers = { 'strict-transport-security': 'max-age=60' };
    expect((await inspect({ headers, html: `<script ${attributes}></script>` })).score).toBe(score);
  });

  it('lists the origins that a browser would load scripts from', async () => {
    const { scriptOrigins } = await inspect({
      html: `<script src=/own.js></script><!-- <script src=https://comment.test/a></script> -->
        <script>'<script src="https://text.test/a">'</script><textarea><script src=https://text.test/a></textarea>
        <script src=" HTTPS://Bücher.test:443/a" src=https://second.test/></script>
        <script src="https&colon;//z.\ntest:8443/a"></script><script src="data:,1"></script>
        <base href=https://base.test/x/><base href=https://second.test/><script src=a.js></script>
        <svg><script href=https://svg.test/a></script></svg>`,
    });
    expect(scriptOrigins).toEqual([
      'https://base.test',
      'https://svg.test',
      'https://xn--bcher-kva.test',
      'https://z.test:8443',
    ]);
  });

  it('names mixed content by its origin alone, and charges nothing for it', async () => {
    const report = await inspect({
      html: `<a href=http://link.test/></a><link rel=canonical href=http://link.test/>
        <link rel=stylesheet href="http://u:p@css.test/secret?key"><form action=http://form.test/secret>
        <img srcset="/a.png 1x, http://img.test/secret.png 2x">`,
    });
    expect(report.score).toBe(100);
    expect(report.problems).toEqual([
      'The page loads scripts, styles or frames over plain HTTP: http://css.test',
      'The page sends a form over plain HTTP: http://form.test',
      'The page loads images or media over plain HTTP: http://img.test',
    ]);
  });

  const SCRIPT = '<script src="https://cdn.test/a.js"></script>';
  const utf16 = (text) => Buffer.from(text, 'utf16le');

  it.each([
    ['UTF-16 with its mark', utf16(`\ufeff${SCRIPT}`), 'text/html'],
    ['big-endian UTF-16', utf16(SCRIPT).swap16(), 'Text/HTML; charset="UTF-16BE"'],
    ['an unknown charset', SCRIPT, 'text/html; charset=klingon'],
    ['no type', SCRIPT, null],
    ['a tag that spans two slices', ' '.repeat(16_370) + SCRIPT, 'text/html'],
    ['a megabyte of nested tags', '<div>'.repeat(200_000) + SCRIPT, 'text/html'],
  ])('reads %s', async (_, html, type) => {
    const { scriptOrigins } = await inspect({ html, headers: { 'content-type': type } });
    expect(scriptOrigins).toEqual(['https://cdn.test']);
  });

  it('lets other work run while it reads a long page', async () => {
    let ran = false;
    setImmediate(() => (ran = true));
    await inspect({ html: '<b>'.repeat(50_000) });
    expect(ran).toBe(true);
  });

  const manyOrigins = Array.from({ length: 501 }, (_, n) => SCRIPT.replace('cdn', `c${n}`)).join(
    '',
  );

  it.each([
    ['too large', { body: { fault: 'too-large' } }],
    ['not compressed as', { body: { fault: 'bad-encoding' } }],
    ['not text', { html: gzipSync(SCRIPT) }],
    ['not sent whole', { html: '' }],
    ['not sent whole', { status: 206 }],
    ['too many origins', { html: manyOrigins }],
  ])('never calls a page clean that is unread: %s', async (reason, page) => {
    expect(await inspect(page)).toMatchObject({
      score: 80,
      scriptOrigins: null,
      problems: [expect.stringContaining(reason)],
    });
  });

  it('has nothing to read in a download, however large', async () => {
    const page = { headers: { 'content-type': 'application/zip' }, body: { fault: 'too-large' } };
    expect(await inspect(page)).toMatchObject({ findings: [], scriptOrigins: [] });
  });
});
