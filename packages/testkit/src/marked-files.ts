import { LINUX_BANNER, rawDump } from '@parapet/engines/making-dumps';
import { zipOf } from './archives';

export const MARKER = 'INERT-MARKER-OF-A-TEST';
export const MARKER_OFFSET = 0x2010;

export const MARKER_RULE = `rule Test_Marker {
  meta:
    description = "Holds the marker"
    severity = "high"
  strings:
    $marker = "${MARKER}"
  condition:
    $marker
}
`;

export const markedBytes = (size = 0x10000): Buffer =>
  rawDump(size, [
    [0x100, LINUX_BANNER],
    [0x400, '<b>bold</b> http://files.example.com/next'],
    [MARKER_OFFSET, MARKER],
  ]);

/** Its second file is marked, and has a name that reads backwards from the middle. */
export const markedZip = (): Buffer =>
  zipOf({ 'readme.txt': 'Nothing is here.\n', 'parcel\u202efdp.bin': markedBytes() });
