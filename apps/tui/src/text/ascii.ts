import { escaped } from './printable';

/** Each ASCII character stands in for the signs that Parapet draws with. The first match wins. */
const STAND_INS: [RegExp, string][] = [
  [/[─┄┈╌‐-―−]/, '-'],
  [/[━═▄▅]/, '='],
  [/[│┃┆┊║▌▍▎▏▐]/, '|'],
  [/[─-╿✓✔±]/, '+'],
  [/[▁▂]/, '_'],
  [/[▃·░]/, '.'],
  [/[▀-▟■]/, '#'],
  [/[›»→▶▸►]/, '>'],
  [/[‹«←◀◂◄]/, '<'],
  [/[↑▲▴]/, '^'],
  [/[↓▼▾]/, 'v'],
  [/[●•◆]/, '*'],
  [/[○◇°]/, 'o'],
  [/[✗✘×]/, 'x'],
  [/[‘’]/, "'"],
  [/[“”]/, '"'],
  [/…/, '~'],
];

const BEYOND_ASCII = /[^\0-\x7f]/g;
const standIn = (sign: string): string | undefined =>
  STAND_INS.find(([signs]) => signs.test(sign))?.[1];

let isOn = false;

export const isAscii = (): boolean => isOn;

export function setAscii(on: boolean): void {
  isOn = on;
}

/**
 * By the flag, then the variable, then the locale. That speaks only for a terminal: cron sets a
 * bare one, and a container none at all.
 */
export function wantsAscii(given: {
  flag?: boolean;
  env: NodeJS.ProcessEnv;
  isTerminal: boolean;
}): boolean {
  const { flag, env, isTerminal } = given;
  if (flag) return true;
  if (env.PARAPET_ASCII) return !/^(0|false|no|off)$/i.test(env.PARAPET_ASCII);
  const locale = env.LC_ALL || env.LC_CTYPE || env.LANG;
  return isTerminal && Boolean(locale) && !/utf-?8/i.test(locale ?? '');
}

/** In ASCII mode, a letter is spelled by its code: a lookalike would hide a forged name. */
export function spelled(text: string): string {
  if (!isOn) return text;
  return text.replace(BEYOND_ASCII, (found) =>
    found === '…' ? '...' : (standIn(found) ?? escaped(found)),
  );
}

/** In ASCII mode, for what is already laid out: every sign keeps its one column. */
export function redrawn(text: string): string {
  return isOn ? text.replace(BEYOND_ASCII, (sign) => standIn(sign) ?? '?') : text;
}
