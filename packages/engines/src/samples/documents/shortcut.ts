import { formatBytes } from '@parapet/core';
import { DamagedFile } from '../../text/read-report';
import type { Notes, SampleFile } from '../analyser';
import { judgeCarriedCommand } from './commands/commands';
import { INTERPRETER } from './commands/traits';
import { Cursor, fileTime, readPart, untilZero } from './reading';
import { quoted, showFacts } from './showing';

const HEADER_BYTES = 0x4c;
const [HAS_ITEMS, HAS_LOCATION, IS_UNICODE] = [1, 2, 0x80];
const STRINGS = ['description', 'relativePath', 'folder', 'arguments', 'icon'] as const;
const [ENVIRONMENT_BLOCK, TRACKER_BLOCK] = [0xa0000001, 0xa0000003];
const MINIMISED = 7;
const MAX_PATH = 260;
const LEAST_APPENDED_BYTES = 64;
const DOCUMENT_ICON = /\.(?:pdf|docx?|xlsx?|txt|jpe?g)$|acro(?:rd|bat)|winword|wordpad|msedge/i;

type Shortcut = Partial<Record<(typeof STRINGS)[number] | 'target' | 'machine', string>>;

function itemName(item: Buffer): string {
  const kind = item[0] ?? 0;
  if ((kind & 0x70) === 0x20) return untilZero(item.subarray(1, 3));
  if ((kind & 0x70) !== 0x30) return '';
  // The item's own name may be the eight-letter one; the long one is in an extension.
  const extension = item.indexOf('0400efbe', 12, 'hex') - 4;
  const longAt = extension > 0 && item.length > extension + 18 && item.readUInt16LE(extension + 16);
  const long = longAt ? untilZero(item.subarray(extension + longAt), 'utf16le') : '';
  return long || untilZero(item.subarray(12), kind & 4 ? 'utf16le' : 'latin1');
}

function pathOfItems(list: Buffer): string {
  const cursor = new Cursor(list, "shortcut's target");
  const names: string[] = [];
  for (let size = cursor.u16(); size > 0; size = cursor.u16())
    names.push(itemName(cursor.bytes(size - 2)));
  return names.filter(Boolean).join('\\');
}

function pathOfLocation(location: Buffer): string {
  // Its offsets count the size field before it.
  const numberAt = (at: number): number => new Cursor(location, "shortcut's path", at - 4).u32();
  const textAt = (at: number, encoding?: 'utf16le'): string =>
    at < 4 ? '' : untilZero(location.subarray(at - 4), encoding);
  const [isLocal, share, suffix] = [numberAt(8) & 1, numberAt(20), textAt(numberAt(24))];
  if (isLocal) {
    const wide = numberAt(4) >= 0x24 ? textAt(numberAt(28), 'utf16le') : '';
    return (wide || textAt(numberAt(16))) + suffix;
  }
  return share < 4 ? '' : `${textAt(share + numberAt(share + 8))}\\${suffix}`;
}

function readBody(cursor: Cursor, flags: number, shortcut: Shortcut): void {
  if (flags & HAS_ITEMS) shortcut.target = pathOfItems(cursor.bytes(cursor.u16()));
  if (flags & HAS_LOCATION) {
    const path = pathOfLocation(cursor.bytes(cursor.u32() - 4));
    // Windows starts what the items name, when they name a whole path.
    if (path && !/^[a-z]:/i.test(shortcut.target ?? '')) shortcut.target = path;
  }
  for (const [index, name] of STRINGS.entries()) {
    if (!(flags & (4 << index))) continue;
    // Windows reads no more than a path's length of these three, whatever they declare.
    const length = Math.min(cursor.u16(), index < 3 ? MAX_PATH : Infinity);
    shortcut[name] =
      flags & IS_UNICODE
        ? cursor.bytes(length * 2).toString('utf16le')
        : cursor.bytes(length).toString('latin1');
  }
  while (cursor.left >= 4) {
    const size = cursor.u32();
    if (size < 8) return;
    const [kind, block] = [cursor.u32(), cursor.bytes(size - 8)];
    if (kind === TRACKER_BLOCK) shortcut.machine = untilZero(block.subarray(8, 24));
    if (kind === ENVIRONMENT_BLOCK)
      shortcut.target =
        untilZero(block.subarray(MAX_PATH), 'utf16le') || untilZero(block) || shortcut.target;
  }
}

function judge(shortcut: Shortcut, target: string, isMinimised: boolean, notes: Notes): void {
  const given = shortcut.arguments ?? '';
  const command = `${target} ${given.trim()}`;
  notes.text(`${command}\n${shortcut.icon ?? ''}`);
  judgeCarriedCommand('The shortcut', command, notes);
  if (!given.trim() || !INTERPRETER.test(command)) return;
  const disguises = [
    /\s{100}/.test(given) && 'pads its arguments out of sight',
    DOCUMENT_ICON.test(shortcut.icon ?? '') && "wears a document's icon",
    isMinimised && 'starts minimised',
    /https?:\/\//i.test(given) && 'names a web address',
  ].filter(Boolean);
  notes.reason({
    id: 'shortcut.interpreter',
    severity: disguises.length > 0 ? 'medium' : 'low',
    message: `The shortcut ${['runs a command', ...disguises].join(' and ')}: ${quoted(command)}`,
    techniques: ['T1204.002', 'T1059'],
  });
}

export function analyseShortcut({ bytes }: SampleFile, notes: Notes): void {
  const cursor = new Cursor(bytes, 'shortcut');
  const header = cursor.bytes(HEADER_BYTES);
  if (header.readUInt32LE() !== HEADER_BYTES) throw new DamagedFile('It is not a shortcut.');
  const shortcut: Shortcut = {};
  const appended = readPart(notes, 'After its header', () => {
    readBody(cursor, header.readUInt32LE(0x14), shortcut);
    return cursor.bytes(cursor.left);
  });
  const target = shortcut.target || shortcut.relativePath || '';
  const isMinimised = header.readUInt32LE(0x3c) === MINIMISED;
  showFacts(notes, 'shortcut.target', 'Shortcut', {
    Target: target,
    Arguments: shortcut.arguments?.trim(),
    'Working folder': shortcut.folder,
    Description: shortcut.description,
    Icon: shortcut.icon,
    'Starts minimised': isMinimised,
    'Made on': shortcut.machine,
    'Target modified': fileTime(header.subarray(0x2c)),
  });
  judge(shortcut, target, isMinimised, notes);
  if (!appended || appended.length < LEAST_APPENDED_BYTES || !appended.some(Boolean)) return;
  notes.child({ name: 'appended', bytes: appended });
  notes.reason({
    id: 'shortcut.appended',
    severity: 'medium',
    message: `${formatBytes(appended.length)} of other data follow the shortcut's end.`,
    techniques: ['T1027.009'],
  });
}
