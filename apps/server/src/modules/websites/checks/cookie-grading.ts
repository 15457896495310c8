import { parseSetCookie, type Cookie } from 'set-cookie-parser';
import { gain, loss, type GradedResponse, type Mark } from './grading';

const NAMES_SHOWN = 3;
const MAX_NAME_LENGTH = 60;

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

/** Every weakness is listed, but only the worst costs points. A cookie's value is never kept. */
export function gradeCookies(response: GradedResponse, underHsts: boolean): Mark[] {
  const lines = [...response.redirects, response].flatMap((hop) => hop.headers['set-cookie'] ?? []);
  const cookies = parseSetCookie(lines, { decodeValues: false }).filter(
    // The host sets this one, and a site cannot change it.
    ({ name }) => name !== 'heroku-session-affinity',
  );

  const losses = WEAKNESSES.flatMap(({ applies, points, pointsUnderHsts, problem, fix }) => {
    const names = new Set(
      cookies.filter(applies).map(({ name }) => name.slice(0, MAX_NAME_LENGTH)),
    );
    if (names.size === 0) return [];
    const cost = underHsts ? (pointsUnderHsts ?? points) : points;
    return loss(cost, `${problem}: ${[...names].slice(0, NAMES_SHOWN).join(', ')}`, fix);
  }).sort((a, b) => a.points - b.points);

  if (losses.length > 0) return losses.map((mark, rank) => (rank ? { ...mark, points: 0 } : mark));
  return [gain(cookies.length > 0 && cookies.every(hasValidSameSite) ? 5 : 0)];
}
