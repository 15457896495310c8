import { chargeWorst, gain, loss, type Mark } from './marks';
import { isNonceOrHash, limitsOn, type Policy } from './policy';

type SourceTest = (source: string) => boolean;

const CSP = 'The Content-Security-Policy';
const REPORTING = ['report-uri', 'report-to'];
const PASSIVE = ['img-src', 'media-src'];
const ACTIVE = [
  'default-src',
  'script-src',
  'script-src-elem',
  'style-src',
  'style-src-elem',
  'object-src',
  'frame-src',
  'child-src',
  'worker-src',
  'connect-src',
  'font-src',
  'manifest-src',
  'base-uri',
  'form-action',
  'frame-ancestors',
  'report-uri',
];

const isBroad: SourceTest = (source) => /^(\*|(ftp|https?):|https?:\/\/\*(\.\*)?)$/.test(source);
const isPlain: SourceTest = (source) => /^(http|ftp):/.test(source);
const UNSAFE: SourceTest[] = [
  isBroad,
  (source) => source === "'unsafe-inline'",
  (source) => source === 'data:',
];

function allows(policies: Policy[], name: string, tests: SourceTest[]): boolean {
  const limits = limitsOn(policies, name);
  return tests.some((test) => limits.every((sources) => sources.some(test)));
}

function allowsPlain(policies: Policy[], name: string): boolean {
  const limits = limitsOn(policies, name);
  return (
    limits.some((sources) => sources.some(isPlain)) &&
    limits.every((sources) => sources.some((source) => isPlain(source) || source === '*'))
  );
}

function allowsEval(policies: Policy[]): boolean {
  const limits = limitsOn(policies, 'script-src');
  return limits.length > 0 && limits.every((sources) => sources.includes("'unsafe-eval'"));
}

interface Weakness {
  applies: (policies: Policy[], https: boolean) => boolean;
  mark: Mark;
}

const WEAKNESSES: Weakness[] = [
  {
    applies: (policies) =>
      policies.some(({ repeated }) => repeated.some((name) => !REPORTING.includes(name))),
    mark: loss(
      25,
      `${CSP} repeats a directive, and browsers obey only the first`,
      'Name each directive once, with all of its sources.',
    ),
  },
  {
    applies: (policies) =>
      limitsOn(policies, 'script-src').some(
        (sources) => sources.includes("'strict-dynamic'") && !sources.some(isNonceOrHash),
      ),
    mark: loss(
      25,
      `${CSP} has 'strict-dynamic' without a nonce or hash`,
      "Add a nonce or hash for the page's scripts, or remove 'strict-dynamic'.",
    ),
  },
  {
    applies: (policies) => allows(policies, 'script-src', UNSAFE),
    mark: loss(
      20,
      `${CSP} allows inline scripts, or scripts from anywhere`,
      "Limit script-src to named hosts, nonces or hashes, without 'unsafe-inline', data:, https: or *.",
    ),
  },
  {
    applies: (policies) => allows(policies, 'object-src', [isBroad]),
    mark: loss(20, `${CSP} allows plug-ins from anywhere`, "Add object-src 'none' to it."),
  },
  {
    applies: (policies, https) => https && ACTIVE.some((name) => allowsPlain(policies, name)),
    mark: loss(
      20,
      `${CSP} allows active content over plain HTTP`,
      'Change its http: sources to https:.',
    ),
  },
  {
    applies: allowsEval,
    mark: loss(10, `${CSP} allows eval()`, "Remove 'unsafe-eval' from it."),
  },
  {
    applies: (policies, https) => https && PASSIVE.some((name) => allowsPlain(policies, name)),
    mark: loss(
      10,
      `${CSP} allows images or media over plain HTTP`,
      'Change the http: sources of img-src and media-src to https:.',
    ),
  },
];

function bonusFor(policies: Policy[]): number {
  const repeats = policies.some(({ repeated }) => repeated.length > 0);
  if (repeats || allows(policies, 'style-src', UNSAFE)) return 0;
  const defaults = limitsOn(policies, 'default-src');
  return defaults.some((sources) => sources.every((source) => source === "'none'")) ? 10 : 5;
}

/** Judges what all the policies together still let through. */
export function gradePolicies(policies: Policy[], https: boolean): Mark[] {
  const losses = WEAKNESSES.filter(({ applies }) => applies(policies, https));
  if (losses.length === 0) return [gain(bonusFor(policies))];
  return chargeWorst(losses.map(({ mark }) => mark));
}

export function gradeMissingPolicy(reportOnly: boolean): Mark {
  return reportOnly
    ? loss(
        25,
        `${CSP} only reports, and blocks nothing`,
        'Once its reports are quiet, send it as Content-Security-Policy, without -Report-Only.',
      )
    : loss(
        25,
        'There is no Content-Security-Policy',
        "Send Content-Security-Policy: default-src 'self', and widen it only for what the site needs.",
      );
}
