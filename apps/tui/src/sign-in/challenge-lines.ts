import {
  CHALLENGE_LIFETIME,
  POLIPUS_STATES,
  SECOND,
  type PolipusState,
  type QrChallenge,
} from '@parapet/core';
import { faint, gap, lineWidth, span, wrap, type Line, type Span } from '../text/line';
import { qrLines } from '../text/qr-code';
import type { Size } from '../ui/space';
import { tunnelCommand } from './tunnel';

/** The standard's margin, then a narrower one for a tight window. */
const QUIET_ZONES = [4, 2];
const GUTTER = 2;
const LEAST_TEXT_WIDTH = 28;
const BAR_WIDTH = 20;

export interface Waiting {
  challenge: Pick<QrChallenge, 'qrCodeData' | 'shortCode'>;
  username: string;
  server: string;
  /** This user was signed in until now. */
  hasEnded?: boolean;
}

function instructions({ challenge, username, hasEnded }: Waiting, needsTunnel: boolean): Span[] {
  const how = needsTunnel
    ? span(
        'No phone can reach this link: it is on loopback. Open it in a browser on the ' +
          "server's machine, or on your own after running the ssh line below there.",
        { tone: 'medium' },
      )
    : span('Scan the code with your phone, or open the link below.');
  return [
    span(`${hasEnded ? 'Session ended. ' : ''}Sign in as ${username}`, { bold: true }),
    how,
    span(`Then type this code: ${challenge.shortCode}`, { bold: true, tone: 'accent' }),
    span('With no browser at hand, run'),
    span('parapet login --password', { tone: 'accent' }),
  ];
}

function paragraphs(parts: readonly Span[], width: number, isSpaced: boolean): Line[] {
  return parts.flatMap((part, index) => [
    ...wrap(part, width).map((each) => [each]),
    // The last two are one sentence.
    ...(isSpaced && index < parts.length - 2 ? [[]] : []),
  ]);
}

function arrangements(code: Line[], text: readonly Span[], width: number): Line[][] {
  const codeWidth = lineWidth(code[0] ?? []);
  if (codeWidth > width) return [];
  const stacked = [...code, ...paragraphs(text, width, false)];
  const room = width - codeWidth - GUTTER;
  const side = [[], ...paragraphs(text, room, true)];
  if (room < LEAST_TEXT_WIDTH || side.length > code.length) return [stacked];
  return [code.map((line, index) => [...line, gap(GUTTER), ...(side[index] ?? [])]), stacked];
}

/** The QR code and what to do with it. The link and the ssh line stay whole, to be copied. */
export function challengeLines(waiting: Waiting, size: Size, inColour: boolean): Line[] {
  const link = waiting.challenge.qrCodeData;
  const tunnel = tunnelCommand(link, waiting.server);
  const text = instructions(waiting, tunnel !== null);
  const below = [link, ...(tunnel ? [tunnel] : [])].map((line) => [span(line)]);
  const rowsBelow = below.reduce((sum, line) => sum + Math.ceil(lineWidth(line) / size.width), 0);

  const fitting = QUIET_ZONES.flatMap((zone) =>
    arrangements(qrLines(link, zone, inColour), text, size.width),
  ).find((lines) => lines.length + rowsBelow <= size.height);
  const tooSmall = faint('This window is too small for the QR code. Enlarge it, or use the link.');
  return [...(fitting ?? paragraphs([tooSmall, ...text], size.width, false)), ...below];
}

/** The time left is counted here, since this machine's clock may not agree with the server's. */
export function progressLine(state: PolipusState, millisecondsWaited: number): Line {
  const { label, progress } = POLIPUS_STATES[state];
  const done = Math.round((progress / 100) * BAR_WIDTH);
  const left = Math.max(Math.ceil((CHALLENGE_LIFETIME - millisecondsWaited) / SECOND), 0);
  return [
    span('━'.repeat(done), { tone: 'accent' }),
    faint('─'.repeat(BAR_WIDTH - done)),
    span(` ${progress}% ${label}`),
    faint(` · ${Math.floor(left / 60)}:${String(left % 60).padStart(2, '0')} left`),
  ];
}
