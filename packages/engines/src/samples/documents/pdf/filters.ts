import { DamagedFile } from '../../../text/read-report';
import type { Allowance } from '../reading';
import { quoted } from '../showing';
import type { Dictionary } from './syntax';

function fromAscii85(bytes: Buffer, allowance: Allowance): Buffer {
  const [body = ''] = bytes.toString('latin1').replace(/^<~/, '').split('~', 1);
  allowance.take(body.length * 4);
  const digits = body.replace(/[^!-uz]/g, '').replaceAll('z', '!!!!!');
  const out = Buffer.alloc(Math.ceil(digits.length / 5) * 4);
  for (let group = 0; group * 5 < digits.length; group++) {
    let number = 0;
    for (const digit of digits.slice(group * 5, group * 5 + 5).padEnd(5, 'u'))
      number = number * 85 + digit.charCodeAt(0) - 33;
    out.writeUInt32BE(number >>> 0, group * 4);
  }
  return out.subarray(0, Math.floor((digits.length * 4) / 5));
}

/** Undoes one filter. Those of images, and the rare others, are refused by name. */
export function unfilter(
  bytes: Buffer,
  filter: string,
  parameters: Dictionary | undefined,
  allowance: Allowance,
): Buffer {
  const predictor = parameters?.get('Predictor');
  if (typeof predictor === 'number' && predictor > 1)
    throw new DamagedFile('It uses a predictor, which is not decoded.');
  if (filter === 'FlateDecode' || filter === 'Fl') return allowance.inflate(bytes);
  if (filter === 'ASCII85Decode' || filter === 'A85') return fromAscii85(bytes, allowance);
  if (filter === 'Crypt') return bytes;
  if (filter !== 'ASCIIHexDecode' && filter !== 'AHx')
    throw new DamagedFile(`It uses the filter ${quoted(filter)}, which is not decoded.`);
  const [digits = ''] = bytes.toString('latin1').split('>', 1);
  return Buffer.from(`${digits.replace(/[^\da-f]/gi, '')}0`, 'hex');
}
