import { hostname } from 'node:os';
import { afterEach, expect, it, vi } from 'vitest';
import { lineWidth } from '../text/line';
import { paint, plain } from '../text/paint';
import { challengeLines, progressLine } from './challenge-lines';
import { DARK, LIGHT, scan } from './testdata/camera';
import { tunnelCommand } from './tunnel';

// What 80×24 leaves once the progress line and the footer have their rows.
const WINDOW = { width: 80, height: 22 };
const LOCAL = 'http://localhost:7420';
const PUBLIC = 'https://soc.example.com';

function draw(server, size = WINDOW, inColour = true) {
  const link = `${server}/approve#Zx9-Qw3_Er7Ty1Ui5Op0As`;
  const waiting = { challenge: { qrCodeData: link, shortCode: '0417' }, username: 'ada', server };
  const lines = challengeLines(waiting, size, inColour);
  return { link, lines, painted: lines.map(paint).join('\n'), text: lines.map(plain).join('\n') };
}

afterEach(() => vi.unstubAllEnvs());

it.each([LOCAL, PUBLIC, 'https://soc.internal.corporation.example.com:8443'])(
  'fits the code for %s in 80×24, where it scans on dark and light terminals',
  (server) => {
    const { link, lines, painted, text } = draw(server);
    expect([scan(painted, DARK), scan(painted, LIGHT)]).toEqual([link, link]);
    const rows = lines.reduce((sum, line) => sum + Math.ceil(lineWidth(line) / WINDOW.width), 0);
    expect(rows).toBeLessThanOrEqual(WINDOW.height);
    expect(text.split('\n')).toContain(link);
    expect(text).toContain('0417');
    expect(/No phone can reach.*\nssh -L/s.test(text)).toBe(server === LOCAL);
  },
);

it('scans without colour too, as a negative on a light terminal', () => {
  const { link, text } = draw(PUBLIC, WINDOW, false);
  expect([scan(text, DARK), scan(text, LIGHT, { negative: true })]).toEqual([link, link]);
});

it('puts the text under the code in a narrow window, and says when neither fits', () => {
  const narrow = draw(PUBLIC, { width: 45, height: 40 });
  expect(scan(narrow.painted, DARK)).toBe(narrow.link);

  const { link, text } = draw(PUBLIC, { width: 80, height: 15 });
  expect(text).toMatch(/too small for the QR code.*0417/s);
  expect(text).toContain(link);
  expect(text).not.toContain('█');
});

it('tunnels to the address and port by which this machine was reached', () => {
  const tunnel = (connection, server = LOCAL) => {
    vi.stubEnv('SSH_CONNECTION', connection);
    return tunnelCommand(`${LOCAL}/approve#x`, server).replace(/\S+@/, '');
  };
  const forward = 'ssh -L 7420:localhost:7420';
  expect(tunnel('198.51.100.4 50122 203.0.113.9 22')).toBe(`${forward} 203.0.113.9`);
  expect(tunnel('198.51.100.4 50122 203.0.113.9 2222')).toBe(`${forward} -p 2222 203.0.113.9`);
  expect(tunnel(undefined)).toBe(`${forward} ${hostname()}`);
  expect(tunnel(undefined, 'http://soc.example.com:7420')).toBe(`${forward} soc.example.com`);
});

it('counts the time down to nothing', () => {
  expect(plain(progressLine('scanning', 55_000))).toContain('50% Waiting for mobile scan · 1:05');
  expect(plain(progressLine('biometric', 125_000))).toContain('0:00 left');
});
