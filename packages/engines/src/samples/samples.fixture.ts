import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js';

const SECTOR = 512;

/** The headers and tables of a Windows program. Its code is `code`, by default no instruction at all. */
export function programOf({
  bits = 64,
  imports = { 'KERNEL32.dll': ['ExitProcess'] } as Record<string, (string | number)[]>,
  code = Buffer.alloc(SECTOR) as Buffer,
  signed = false,
} = {}): Buffer {
  const [TABLES, word] = [0x1000, bits / 8];
  const tables = Buffer.alloc(4 * SECTOR);
  let free = (Object.keys(imports).length + 1) * 20;
  const put = (length: number, text = ''): number => {
    tables.write(text, free, 'latin1');
    return (free += length) - length;
  };
  Object.entries(imports).forEach(([library, symbols], index) => {
    const list = put((symbols.length + 1) * word);
    tables.writeUInt32LE(TABLES + list, index * 20);
    tables.writeUInt32LE(TABLES + put(library.length + 1, library), index * 20 + 12);
    symbols.forEach((symbol, place) => {
      const at = list + place * word;
      if (typeof symbol === 'string')
        return tables.writeUInt32LE(TABLES + put(symbol.length + 3, `\0\0${symbol}`), at);
      tables.writeUInt16LE(symbol, at);
      return tables.writeUInt8(0x80, at + word - 1);
    });
  });

  const head = Buffer.alloc(SECTOR);
  const [optional, directories] = [88, 88 + (bits === 64 ? 112 : 96)];
  head.write('MZ');
  head.writeUInt32LE(64, 0x3c);
  head.write('PE', 64);
  head.writeUInt16LE(bits === 64 ? 0x8664 : 0x14c, 68);
  head.writeUInt16LE(2, 70);
  head.writeUInt16LE(directories + 128 - optional, 84);
  head.writeUInt16LE(bits === 64 ? 0x20b : 0x10b, optional);
  head.writeUInt32LE(16, directories - 4);
  head.writeUInt32LE(TABLES, directories + 8);
  const sections = [
    ['.idata', TABLES, SECTOR, tables.length, 0x4000_0000],
    ['.text', 2 * TABLES, SECTOR + tables.length, code.length, 0x6000_0000],
  ] as const;
  sections.forEach(([name, address, offset, size, flags], index) => {
    const at = directories + 128 + index * 40;
    head.write(name, at);
    [size, address, size, offset].forEach((n, field) => head.writeUInt32LE(n, at + 8 + field * 4));
    head.writeUInt32LE(flags, at + 36);
  });
  const signature = Buffer.alloc(signed ? 16 : 0, 1);
  if (signed) {
    head.writeUInt32LE(SECTOR + tables.length + code.length, directories + 32);
    head.writeUInt32LE(signature.length, directories + 36);
  }
  return Buffer.concat([head, tables, code, signature]);
}

export async function lockedZipOf(
  files: Record<string, string | Buffer>,
  password: string,
  zipCrypto = false,
): Promise<Buffer> {
  const zip = new ZipWriter(new Uint8ArrayWriter(), { password, zipCrypto, useWebWorkers: false });
  for (const [name, content] of Object.entries(files))
    await zip.add(name, new Uint8ArrayReader(new Uint8Array(Buffer.from(content))));
  return Buffer.from(await zip.close());
}

/** A disc image with one file in one folder. */
export function isoOf(folder: string, name: string, content: string): Buffer {
  const image = Buffer.alloc(21 * 2048);
  const record = (at: number, text: string, sector: number, size: number, flags: number): void => {
    image[at] = 33 + text.length;
    image.writeUInt32LE(sector, at + 2);
    image.writeUInt32LE(size, at + 10);
    image[at + 25] = flags;
    image[at + 32] = image.write(text, at + 33, 'latin1');
  };
  image.write('\x01CD001\x01', 16 * 2048, 'latin1');
  record(16 * 2048 + 156, '\0', 18, 2048, 2);
  record(18 * 2048, folder, 19, 2048, 2);
  record(19 * 2048, `${name};1`, 20, image.write(content, 20 * 2048), 0);
  // A folder that leads back to the root.
  record(19 * 2048 + 35 + name.length, 'LOOP', 18, 2048, 2);
  return image;
}
