import { parseSetCookie, type Cookie } from 'set-cookie-parser';
import type { OutboundResponse } from '../../../platform/outbound/door';
import { chargeWorst, gain, loss, someOf, type Mark } from './marks';
import { linesOf } from './responses';

const isSession = ({ name }: Cookie): boolean => /sess|login/i.test(name);

function hasValidSameSite({ sameSite = '', secure = false }: Cookie): boolean {
  return /^(lax|strict)$/i.test(sameSite) || (secure && sameSite.toLowerCase() === 'none');
}

interface Weakness {
  applies: (cookie: Cookie) => boolean;
  points: number;
  pointsUnderHsts?: number;
  problem: string;
  fix: string;
}

const ADD_SECURE = 'Add Secure to the cookie, so that it never travels over plain HTTP.';

const WEAKNESSES: Weakness[] = [
  {
    applies: (cookie) => isSession(cookie) && !cookie.secure,
    points: 40,
    pointsUnderHsts: 10,
    problem: 'A session cookie lacks the Secure flag',
    fix: ADD_SECURE,
  },
  {
    applies: (cookie) => isSession(cookie) && !cookie.httpOnly,
    points: 30,
    problem: 'A session cookie can be read by scripts',
    fix: 'Add HttpOnly to the cookie.',
  },
  {
    applies: (cookie) => /csrf/i.test(cookie.name) && cookie.sameSite === undefined,
    points: 20,
    problem: 'An anti-forgery cookie has no SameSite setting',
    fix: 'Add SameSite=Lax or SameSite=Strict to the cookie.',
  },
  {
    applies: (cookie) => cookie.sameSite !== undefined && !hasValidSameSite(cookie),
    points: 20,
    problem: 'A cookie has an invalid SameSite setting',
    fix: 'Use SameSite=Lax or SameSite=Strict. SameSite=None needs Secure beside it.',
  },
  {
    applies: (cookie) => !isSession(cookie) && !cookie.secure,
    points: 20,
    pointsUnderHsts: 5,
    problem: 'A cookie lacks the Secure flag',
    fix: ADD_SECURE,
  },
];

/** A cookie's value is never kept. */
export function gradeCookies(page: OutboundResponse, underHsts: boolean): Mark[] {
  const lines = [...page.redirects, page].flatMap((hop) => linesOf(hop, 'Set-Cookie'));
  const cookies = parseSetCookie(lines, { decodeValues: false }).filter(
    // The host sets this one, and a site cannot change it.
    ({ name }) => name !== '' && name !== 'heroku-session-affinity',
  );

  const losses = WEAKNESSES.flatMap(({ applies, points, pointsUnderHsts, problem, fix }) => {
    const names = cookies.filter(applies).map(({ name }) => name);
    if (names.length === 0) return [];
    const cost = underHsts ? (pointsUnderHsts ?? points) : points;
    return loss(cost, `${problem}: ${someOf(names)}`, fix);
  });
  if (losses.length > 0) return chargeWorst(losses);
  return [gain(cookies.length > 0 && cookies.every(hasValidSameSite) ? 5 : 0)];
}
