import CFB from 'cfb';

/** A compound file with these streams, by their paths. */
export function compoundFile(streams: Record<string, Buffer>): Buffer {
  const file = CFB.utils.cfb_new();
  for (const [path, bytes] of Object.entries(streams))
    CFB.utils.cfb_add(file, `/${path}`, bytes, { unsafe: true });
  return Buffer.from(CFB.write(file, { type: 'buffer' }) as Uint8Array);
}
