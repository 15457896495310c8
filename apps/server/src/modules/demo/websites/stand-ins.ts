import { MINUTE, SECOND, type WebsiteChanges } from '@parapet/core';

export interface StandIn {
  name: string;
  description: string;
  /** Tells the site apart after a restart, whatever its name and port have become. */
  path: string;
  /** The least and the most that it takes to answer, in milliseconds. */
  delay: [number, number];
  headers: Record<string, string>;
  settings: WebsiteChanges;
  /** Given the milliseconds since the demo started. */
  isDown?: (elapsed: number) => boolean;
}

const SOUND_HEADERS = {
  'content-security-policy': "default-src 'self'; frame-ancestors 'none'",
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
};

export const STAND_INS: StandIn[] = [
  {
    name: 'Larkspur Shop',
    path: '/shop',
    description: 'Demo: a healthy site.',
    settings: { tags: ['shop', 'public'], keyword: 'Larkspur' },
    delay: [25, 70],
    headers: SOUND_HEADERS,
  },
  {
    name: 'Larkspur Staff Portal',
    path: '/staff',
    description: 'Demo: another healthy site.',
    settings: { tags: ['internal'] },
    delay: [70, 190],
    headers: SOUND_HEADERS,
  },
  {
    name: 'Larkspur Reports',
    path: '/reports',
    description: 'Demo: a slow site.',
    settings: { tags: ['internal'], latencyLimit: 5000 },
    delay: [900, 1900],
    headers: SOUND_HEADERS,
  },
  {
    name: 'Larkspur Payments',
    path: '/payments',
    description: 'Demo: down for two minutes in every thirty, starting soon after the demo does.',
    settings: { tags: ['shop', 'public'], uptimeThreshold: 99.9 },
    delay: [40, 110],
    headers: SOUND_HEADERS,
    isDown: (elapsed) =>
      elapsed > 30 * SECOND && (elapsed - 30 * SECOND) % (30 * MINUTE) < 2 * MINUTE,
  },
  {
    name: 'Larkspur Old Blog',
    path: '/blog',
    description: 'Demo: weak headers and a careless cookie.',
    settings: { tags: ['public'] },
    delay: [150, 340],
    headers: { 'set-cookie': 'blog_theme=sepia; Path=/' },
  },
];
