import { gunzipSync, inflateRawSync } from 'node:zlib';
import { decodeText } from '../../../text/encoding';

const MAX_DECODED_BYTES = 4_000_000;

// PowerShell takes any start of a parameter's name, after any kind of dash.
const ENCODED_ARGUMENT =
  /[\s"'][-/–—―](e[a-z]{0,13})["',\s]{1,20}([A-Za-z0-9+/]{8,4000000}={0,2})/gi;
const BASE64_CALL = /FromBase64String\(\s{0,9}["']{1,2}([A-Za-z0-9+/]{16,4000000}={0,2})/gi;

export interface Decoded {
  text: string;
  /** Handed to PowerShell to run, and not merely decoded by a script. */
  isCommand: boolean;
}

/** Chance bytes read as UTF-16 are seldom Latin, and as UTF-8 seldom printable. */
function isCode(text: string): boolean {
  const head = text.slice(0, 1000);
  return head.length > 2 && head.replace(/[ -~\s]/g, '').length < head.length / 3;
}

function unpacked(bytes: Buffer): Buffer {
  const unpack = bytes[0] === 0x1f && bytes[1] === 0x8b ? gunzipSync : inflateRawSync;
  try {
    return unpack(bytes, { maxOutputLength: MAX_DECODED_BYTES });
  } catch {
    return Buffer.alloc(0);
  }
}

/** One layer of what PowerShell code holds in Base64. */
export function* decodedIn(code: string): Generator<Decoded> {
  if (/powershell|pwsh/i.test(code))
    for (const [, flag = '', base64 = ''] of code.matchAll(ENCODED_ARGUMENT)) {
      const name = flag.toLowerCase();
      if (name !== 'ec' && !'encodedcommand'.startsWith(name)) continue;
      const text = Buffer.from(base64, 'base64').toString('utf16le');
      if (isCode(text)) yield { text, isCommand: true };
    }
  for (const [, base64 = ''] of code.matchAll(BASE64_CALL)) {
    const bytes = Buffer.from(base64, 'base64');
    const text = [unpacked(bytes), bytes].map(decodeText).find(isCode);
    if (text) yield { text, isCommand: false };
  }
}
