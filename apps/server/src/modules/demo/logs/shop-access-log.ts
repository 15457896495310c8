import { SCANNERS, VILLAINS } from './cast';
import type { Dice } from './dice';
import type { Incident, SampleLog } from './sample-log';

const BROWSERS = [
  'Mozilla/5.0 (Windows NT 10.0; Win64; x64) Chrome/140.0',
  'Mozilla/5.0 (iPhone; CPU iPhone OS 18_5 like Mac OS X) Safari/604.1',
  'Mozilla/5.0 (X11; Linux x86_64) Firefox/142.0',
] as const;
const PAGES = [
  '/',
  '/',
  '/search?q=seeds',
  '/plants/larkspur',
  '/plants/foxglove',
  '/tools/trowel',
  '/basket',
  '/checkout',
  '/assets/shop.css',
  '/api/stock',
] as const;
const GUESSED_PAGES = [
  '/admin',
  '/wp-login.php',
  '/backup.zip',
  '/old/',
  '/server-status',
] as const;

interface Hit {
  client: string;
  request: string;
  status: number;
  agent: string;
}

function entry(time: Date, dice: Dice, { client, request, status, agent }: Hit): string {
  const [, day, month, year, clock] = time.toUTCString().split(' ');
  const bytes = status === 200 ? dice.between(900, 48_000) : dice.between(120, 600);
  return `${client} - - [${day}/${month}/${year}:${clock} +0000] "${request} HTTP/1.1" ${status} ${bytes} "-" "${agent}"`;
}

// Two have been and gone. The rest turn up while the demo runs.
const SCANS_AT = [-1310, -190, 1, 6, 14, 25, 40, 60, 90, 130, 200, 300];

const scans = SCANNERS.map((client, index): Incident => ({
  at: SCANS_AT[index] ?? 0,
  minutes: 3,
  linesPerMinute: 9,
  line: (time, dice) =>
    entry(time, dice, {
      client,
      request: `GET ${dice.pick(GUESSED_PAGES)}`,
      status: 404,
      agent: 'example-scanner/2.1',
    }),
}));

export const shopAccessLog: SampleLog = {
  name: 'shop-access',
  extension: 'log',
  busiestLinesPerMinute: 8,
  everydayLine: (time, dice) =>
    entry(time, dice, {
      client: `${dice.pick(['198.51.100', '192.0.2'])}.${dice.between(2, 250)}`,
      request: `GET ${dice.pick(PAGES)}`,
      status: dice.chance(94) ? 200 : dice.pick([304, 304, 404, 500]),
      agent: dice.pick(BROWSERS),
    }),
  incidents: [
    ...scans,
    {
      at: -410,
      minutes: 22,
      linesPerMinute: 6,
      line: (time, dice) =>
        entry(time, dice, {
          client: VILLAINS.credentialStuffer,
          request: 'POST /account/login',
          status: 401,
          agent: dice.pick(BROWSERS),
        }),
    },
  ],
};
