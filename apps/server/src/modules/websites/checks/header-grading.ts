import { judgePolicies, parsePolicies, type PolicyResult } from './content-security-policy';
import { gain, loss, type GradedResponse, type Mark } from './grading';

const SIX_MONTHS_IN_SECONDS = 15_552_000;

const PRIVATE_REFERRERS = [
  'no-referrer',
  'same-origin',
  'strict-origin',
  'strict-origin-when-cross-origin',
];
const UNSAFE_REFERRERS = [
  'origin',
  'origin-when-cross-origin',
  'unsafe-url',
  'no-referrer-when-downgrade',
];

const POLICY_MARKS: Record<PolicyResult, Mark> = {
  missing: loss(
    25,
    'There is no Content-Security-Policy',
    "Send Content-Security-Policy: default-src 'self', and widen it only for what the site needs.",
  ),
  'unsafe-scripts': loss(
    20,
    'The Content-Security-Policy allows inline scripts, or scripts or plug-ins from anywhere',
    "Limit script-src to named sources, nonces or hashes, and set object-src 'none'.",
  ),
  'insecure-scripts': loss(
    20,
    'The Content-Security-Policy allows active content over plain HTTP',
    'Change its http: sources to https:.',
  ),
  'unsafe-eval': loss(
    10,
    'The Content-Security-Policy allows eval()',
    "Remove 'unsafe-eval' from it.",
  ),
  'insecure-images': loss(
    10,
    'The Content-Security-Policy allows images or media over plain HTTP',
    'Change the http: sources of img-src and media-src to https:.',
  ),
  'unsafe-styles': gain(0),
  strict: gain(5),
  'strict-by-default': gain(10),
};

const isHttps = ({ url }: { url: URL }): boolean => url.protocol === 'https:';

function valuesOf({ headers }: GradedResponse, name: string): string[] {
  const lines = headers[name.toLowerCase()] ?? [];
  return lines.flatMap((line) => line.split(',')).map((value) => value.trim().toLowerCase());
}

export function gradeHsts(response: GradedResponse): Mark {
  const fix = 'Over HTTPS, send Strict-Transport-Security: max-age=31536000.';
  const values = valuesOf(response, 'Strict-Transport-Security');
  if (values.length === 0 || !isHttps(response)) {
    return loss(20, 'Strict-Transport-Security is not in force', fix);
  }
  const maxAge = /(?:^|;)\s*max-age="?(\d+)/.exec(values.join())?.[1];
  if (values.length > 1 || !maxAge) {
    return loss(20, 'Strict-Transport-Security is repeated or has no max-age', fix);
  }
  return Number(maxAge) < SIX_MONTHS_IN_SECONDS
    ? loss(10, 'Strict-Transport-Security lasts less than six months', fix)
    : gain(0);
}

function gradeRedirection(response: GradedResponse): Mark {
  const fix = 'Serve the site over HTTPS, and redirect HTTP straight to HTTPS on the same host.';
  if (!isHttps(response)) return loss(20, 'The site is served over plain HTTP', fix);
  const [first = response, second = response] = response.redirects;
  if (isHttps(first)) return gain(0);
  if (!isHttps(second)) return loss(10, 'The first redirect stays on plain HTTP', fix);
  return first.url.hostname === second.url.hostname
    ? gain(0)
    : loss(5, 'The redirect to HTTPS goes to another host', fix);
}

function gradeFraming(response: GradedResponse): Mark {
  const values = [...new Set(valuesOf(response, 'X-Frame-Options'))].join();
  if (values === 'deny' || values === 'sameorigin') return gain(5);
  if (values.startsWith('allow-from ')) return gain(0);
  return loss(
    20,
    'Other sites can put the page in a frame',
    "Add frame-ancestors 'self' to the Content-Security-Policy, or send X-Frame-Options: SAMEORIGIN.",
  );
}

function gradeSniffing(response: GradedResponse): Mark {
  return valuesOf(response, 'X-Content-Type-Options')[0] === 'nosniff'
    ? gain(0)
    : loss(5, 'Browsers may guess content types', 'Send X-Content-Type-Options: nosniff.');
}

function gradeReferrer(response: GradedResponse): Mark {
  const values = valuesOf(response, 'Referrer-Policy');
  if (values.length === 0) return gain(0);
  const known = [...PRIVATE_REFERRERS, ...UNSAFE_REFERRERS];
  const policy = values.findLast((value) => known.includes(value));
  if (policy && PRIVATE_REFERRERS.includes(policy)) return gain(5);
  return loss(
    5,
    policy ? `Referrer-Policy: ${policy} tells other sites too much` : 'Referrer-Policy is invalid',
    'Send Referrer-Policy: strict-origin-when-cross-origin.',
  );
}

const ISOLATION_HEADERS = [
  {
    name: 'Cross-Origin-Resource-Policy',
    strict: ['same-origin', 'same-site'],
    open: 'cross-origin',
  },
  {
    name: 'Cross-Origin-Embedder-Policy',
    strict: ['require-corp', 'credentialless'],
    open: 'unsafe-none',
  },
  {
    name: 'Cross-Origin-Opener-Policy',
    strict: ['same-origin', 'same-origin-allow-popups', 'noopener-allow-popups'],
    open: 'unsafe-none',
  },
];

function gradeIsolation(response: GradedResponse): Mark[] {
  return ISOLATION_HEADERS.map(({ name, strict, open }) => {
    const value = valuesOf(response, name)
      .map((one) => one.replace(/;.*/, '').trim())
      .join();
    if (strict.includes(value)) return gain(10);
    if (value === '' || value === open) return gain(0);
    return loss(5, `${name} is invalid`, `Send it once, as one of ${strict.join(', ')}.`);
  });
}

export function gradeHeaders(response: GradedResponse): Mark[] {
  const policies = parsePolicies(response.headers['content-security-policy'] ?? []);
  return [
    POLICY_MARKS[judgePolicies(policies, isHttps(response))],
    gradeRedirection(response),
    gradeHsts(response),
    policies.some((policy) => policy.has('frame-ancestors')) ? gain(5) : gradeFraming(response),
    gradeSniffing(response),
    gradeReferrer(response),
    ...gradeIsolation(response),
  ];
}
