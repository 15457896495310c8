import { getDomain } from 'tldts';
import { chargeWorst, gain, loss, remark, someOf, type Mark } from './marks';
import type { Resource, ResourceKind } from './page-content';
import { isHttps } from './responses';

const isPlain = ({ origin }: Resource): boolean => origin.startsWith('http:');
const isScript = ({ kind }: Resource): boolean => kind === 'script';
const isExposed = (script: Resource): boolean => isPlain(script) || script.schemeless;
const originsOf = (resources: Resource[]): string[] => resources.map(({ origin }) => origin);
const siteOf = ({ hostname }: URL): string => getDomain(hostname) ?? hostname;

const USE_HTTPS = 'Start their addresses with https://, not with http:// or //.';
const ADD_INTEGRITY =
  'Give each script tag an integrity hash and crossorigin="anonymous", or serve the scripts yourself.';

const WEAK_SCRIPTS = [
  {
    applies: (script: Resource) => isExposed(script) && !script.hasIntegrity,
    points: 50,
    problem: 'Scripts from other sites have no integrity hash and are not held to HTTPS',
    fix: `${USE_HTTPS} ${ADD_INTEGRITY}`,
  },
  {
    applies: (script: Resource) => isExposed(script) && script.hasIntegrity,
    points: 20,
    problem: 'Scripts from other sites are not held to HTTPS',
    fix: USE_HTTPS,
  },
  {
    applies: (script: Resource) => !isExposed(script) && !script.hasIntegrity,
    points: 5,
    problem: 'Scripts from other sites have no integrity hash',
    fix: ADD_INTEGRITY,
  },
];

export function gradeIntegrity(page: URL, resources: Resource[]): Mark[] {
  const scripts = resources.filter(isScript);
  const foreign = scripts.filter(
    ({ origin, schemeless }) => schemeless || siteOf(new URL(origin)) !== siteOf(page),
  );
  const losses = WEAK_SCRIPTS.flatMap(({ applies, points, problem, fix }) => {
    const weak = foreign.filter(applies);
    return weak.length > 0 ? loss(points, `${problem}: ${someOf(originsOf(weak))}`, fix) : [];
  });
  if (losses.length > 0) return chargeWorst(losses);
  return [gain(scripts.some((script) => script.hasIntegrity && !isPlain(script)) ? 5 : 0)];
}

const MIXED: [problem: string, ...kinds: ResourceKind[]][] = [
  ['The page loads scripts, styles or frames over plain HTTP', 'script', 'active'],
  ['The page sends a form over plain HTTP', 'form'],
  ['The page loads images or media over plain HTTP', 'passive'],
];

export function gradeMixedContent(page: URL, resources: Resource[]): Mark[] {
  if (!isHttps(page)) return [];
  return MIXED.flatMap(([problem, ...kinds]) => {
    const plain = resources.filter((one) => kinds.includes(one.kind) && isPlain(one));
    if (plain.length === 0) return [];
    return remark(`${problem}: ${someOf(originsOf(plain))}`, 'Change those addresses to https://.');
  });
}

export function scriptOriginsOf(page: URL, resources: Resource[]): string[] {
  const origins = new Set(originsOf(resources.filter(isScript)));
  origins.delete(page.origin);
  return [...origins].sort();
}
