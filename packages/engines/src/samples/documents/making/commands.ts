import { bytesOf, u16, u32, wide } from './fields';

export const encodedPowerShell = (script: string, flags = '-NoProfile -EncodedCommand'): string =>
  `powershell.exe ${flags} ${wide(script).toString('base64')}`;

export interface ShortcutPlan {
  target: string;
  arguments?: string;
  icon?: string;
  isMinimised?: boolean;
}

export function shortcutFile(plan: ShortcutPlan): Buffer {
  const header = Buffer.alloc(0x4c);
  header.write('4c0000000114020000000000c000000000000046', 'hex');
  header.writeUInt32LE(0x82 | (plan.arguments ? 0x20 : 0) | (plan.icon ? 0x40 : 0), 0x14);
  header.writeUInt32LE(plan.isMinimised ? 7 : 1, 0x3c);
  const volume = bytesOf(u32(17), u32(3), u32(0), u32(16), [0]);
  const [pathAt, end] = [28 + volume.length, 28 + volume.length + plan.target.length + 2];
  const offsets = [end, 28, 1, 28, pathAt, 0, end - 1].flatMap(u32);
  const strings = [plan.arguments, plan.icon].flatMap((text) =>
    text ? [u16(text.length), wide(text)] : [],
  );
  return bytesOf(header, offsets, volume, plan.target, [0, 0], ...strings, u32(0));
}
