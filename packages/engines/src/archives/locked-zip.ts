/** By the zip format's old cipher, which every program opens. It guards against accidents, not readers. */
export async function lockedZip(
  { name, bytes }: { name: string; bytes: Uint8Array },
  password: string,
): Promise<Uint8Array> {
  const { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } = await import('@zip.js/zip.js');
  const options = { password, zipCrypto: true, level: 0, useWebWorkers: false };
  const zip = new ZipWriter(new Uint8ArrayWriter(), options);
  const view = new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
  await zip.add(name, new Uint8ArrayReader(view));
  return zip.close();
}
