type Field = [at: number, bytes: 2 | 4 | 8, value: number | bigint];

/** Zeros, but for these little-endian fields. */
export function structure(size: number, ...fields: Field[]): Buffer {
  const made = Buffer.alloc(size);
  for (const [at, bytes, value] of fields) {
    if (bytes === 8) made.writeBigUInt64LE(BigInt(value), at);
    else made.writeUIntLE(Number(value), at, bytes);
  }
  return made;
}
