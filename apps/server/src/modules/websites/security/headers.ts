import type { HopResponse } from '../../../platform/outbound/door';
import { gain, loss, type Mark } from './marks';
import type { PageContent } from './page-content';
import { parsePolicies } from './policy';
import { gradeMissingPolicy, gradePolicies } from './policy-grading';
import { isHttps, linesOf, splitValues, valuesOf } from './responses';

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

function gradeFraming(response: HopResponse): Mark {
  const values = [...new Set(valuesOf(response, 'X-Frame-Options'))].join();
  if (values === 'deny' || values === 'sameorigin') return gain(5);
  if (values.startsWith('allow-from ')) return gain(0);
  return loss(
    20,
    'Other sites can put the page in a frame',
    "Add frame-ancestors 'self' to the Content-Security-Policy, or send X-Frame-Options: SAMEORIGIN.",
  );
}

function gradeSniffing(response: HopResponse): Mark {
  return valuesOf(response, 'X-Content-Type-Options')[0] === 'nosniff'
    ? gain(0)
    : loss(5, 'Browsers may guess content types', 'Send X-Content-Type-Options: nosniff.');
}

function gradeReferrer(response: HopResponse, inPage: string[]): Mark {
  const values = [...valuesOf(response, 'Referrer-Policy'), ...splitValues(inPage)];
  if (values.length === 0) return gain(0);
  const known = [...PRIVATE_REFERRERS, ...UNSAFE_REFERRERS];
  const policy = values.findLast((value) => known.includes(value));
  if (policy && PRIVATE_REFERRERS.includes(policy)) return gain(5);
  return loss(
    5,
    policy
      ? `The referrer policy ${policy} tells other sites too much`
      : 'The referrer policy is invalid',
    'Send Referrer-Policy: strict-origin-when-cross-origin, and let no meta tag override it.',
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

function gradeIsolation(response: HopResponse): Mark[] {
  return ISOLATION_HEADERS.map(({ name, strict, open }) => {
    const value = valuesOf(response, name)
      .map((one) => one.replace(/;.*/, '').trim())
      .join();
    if (strict.includes(value)) return gain(10);
    if (value === '' || value === open) return gain(0);
    return loss(5, `${name} is invalid`, `Send it once, as one of ${strict.join(', ')}.`);
  });
}

/** Grades the headers, together with the meta tags that stand in for them. */
export function gradeHeaders(response: HopResponse, content: PageContent | null): Mark[] {
  const sent = parsePolicies(linesOf(response, 'Content-Security-Policy'));
  const policies = [...sent, ...parsePolicies(content?.policies ?? [])];
  const reportOnly = linesOf(response, 'Content-Security-Policy-Report-Only').length > 0;
  // Browsers ignore frame-ancestors in a meta tag.
  const limitsFraming = sent.some(({ directives }) => directives.has('frame-ancestors'));
  return [
    ...(policies.length > 0
      ? gradePolicies(policies, isHttps(response.url))
      : [gradeMissingPolicy(reportOnly)]),
    limitsFraming ? gain(5) : gradeFraming(response),
    gradeSniffing(response),
    gradeReferrer(response, content?.referrerPolicies ?? []),
    ...gradeIsolation(response),
  ];
}
