const SNIFFED_BYTES = 1024;
const CHARSET = /charset=["']?([\w-]+)/i;

function encodingOf(bytes: Buffer, contentType: string): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  if (bytes[0] === 0xef && bytes[1] === 0xbb) return 'utf-8';
  const declared = CHARSET.exec(contentType)?.[1];
  if (declared) return declared;
  const inPage = /<meta\s[^<>]*charset=["']?([\w-]+)/i.exec(
    bytes.toString('latin1', 0, SNIFFED_BYTES),
  )?.[1];
  // A tag that could be read as ASCII is not in UTF-16, whatever it says.
  return inPage && !/^utf-16/i.test(inPage) ? inPage : 'utf-8';
}

/** As a browser would read it. */
export function decodePage(bytes: Buffer, contentType = ''): string {
  try {
    return new TextDecoder(encodingOf(bytes, contentType)).decode(bytes);
  } catch {
    // Browsers too pass over a charset that they do not know.
    return bytes.toString();
  }
}
