/** Shannon's, in bits per byte: 0 for one repeated byte, near 8 for packed or encrypted data. */
export function entropyOf(bytes: Uint8Array): number {
  const counts = new Uint32Array(256);
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at] ?? 0;
    counts[byte] = (counts[byte] ?? 0) + 1;
  }
  let bits = 0;
  for (const count of counts)
    if (count > 0) bits += (count / bytes.length) * Math.log2(bytes.length / count);
  return Math.round(bits * 1000) / 1000;
}
