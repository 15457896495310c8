const SEPARATORS = /[._\-\s]+/;
const SAYS_NOTHING =
  /^(?:windows|linux|vol3?|volatility3?|registry|jsonl?|txt|v?mem|raw|lime|dmp)$/;

/** What a file's name says of its machine: `ws-17` for `WS-17.mem` and `ws_17.windows.pslist.json`. */
export function machineNameOf(fileName: string, plugin = ''): string {
  const ofPlugin = new Set(plugin.split('.'));
  return fileName
    .toLowerCase()
    .split(SEPARATORS)
    .filter((word) => word !== '' && !SAYS_NOTHING.test(word) && !ofPlugin.has(word))
    .join('-');
}
