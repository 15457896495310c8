import { SITE_FILE_TITLES, type SiteFileFormat } from '@parapet/core';
import type { Sample } from '../readers/reader';
import { DamagedFile } from '../text/read-report';
import { readAddressList } from './address-list';
import { isSqlite } from './file-text';
import { readGatus } from './gatus/read';
import { readKumaBackup } from './kuma/sources';
import { readParapetYaml } from './parapet/read';
import type { SiteFile } from './site-file';

const SIGNS = [
  ['kuma-backup', /[{,]\s*"(monitor|notification)List"\s*:\s*\[/],
  ['parapet', /^(\{\s*)?["']?(websites|maintenanceWindows)["']?:\s*($|[[#])/m],
  ['gatus', /^(\{\s*)?["']?((external-)?endpoints|services|suites)["']?:\s*($|[[#&])/m],
] as const;

const READERS = {
  'kuma-backup': readKumaBackup,
  parapet: readParapetYaml,
  gatus: readGatus,
  list: readAddressList,
};

const formatOf = (text: string): keyof typeof READERS =>
  SIGNS.find(([, sign]) => sign.test(text))?.[0] ?? 'list';

/** For the importer of logs and indicators, which must not take monitored sites for hostile ones. */
export function monitorsFormatOf({ bytes, lines }: Sample): SiteFileFormat | null {
  if (isSqlite(bytes)) return bytes.includes('monitor_notification') ? 'kuma-database' : null;
  const text = `${lines.join('\n')}\n${bytes.toString()}`;
  const format = formatOf(text);
  const isSure =
    format === 'gatus' ? /^\s*(- )?(conditions|token):/m.test(text) : format !== 'list';
  return isSure ? format : null;
}

/** With `ownOnly`, whatever it is must be Parapet's YAML. */
export function readSiteFile(text: string, ownOnly = false): SiteFile {
  if (!text.trim()) throw new DamagedFile('The file is empty');
  const format = formatOf(text);
  if (ownOnly && format !== 'parapet' && format !== 'list')
    throw new DamagedFile(
      `Only Parapet's YAML can be applied. Import this ${SITE_FILE_TITLES[format]} with \`parapet site import\``,
    );
  return READERS[ownOnly ? 'parapet' : format](text);
}
