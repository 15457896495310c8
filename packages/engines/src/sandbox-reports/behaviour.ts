import { formatCount, type Behaviour } from '@parapet/core';
import { texts } from '../intel/lenient-fields';
import type { ReadReport } from '../text/read-report';
import type { ReportShape } from './report-shape';
import type { Contact } from './sandbox-report';

const MAX_OF_EACH = 2000;
const MAX_TEXT_LENGTH = 8192;

/** The keys of the summary that tell of each action. Changes come first, as a list may be cut. */
type Actions = Record<string, string[]>;
const FILE_ACTIONS: Actions = {
  created: ['file_created'],
  written: ['write_files', 'file_written'],
  deleted: ['delete_files', 'file_deleted'],
  read: ['read_files', 'file_read'],
  opened: ['files', 'file_opened'],
};
const KEY_ACTIONS: Actions = {
  written: ['write_keys', 'regkey_written'],
  deleted: ['delete_keys', 'regkey_deleted'],
  read: ['read_keys', 'regkey_read'],
  opened: ['keys', 'regkey_opened'],
};

const bounded = (text: string): string => text.slice(0, MAX_TEXT_LENGTH);

/** Whatever was changed or read was also opened, which is then not worth saying. */
function touched(summary: Record<string, unknown>, actions: Actions): [string, string][] {
  const seen = new Set<string>();
  return Object.entries(actions).flatMap(([action, keys]) => {
    const named = [...new Set(keys.flatMap((key) => texts.parse(summary[key])))];
    const told = action === 'opened' ? named.filter((name) => !seen.has(name)) : named;
    for (const name of named) seen.add(name);
    return told.map((name): [string, string] => [bounded(name), action]);
  });
}

function connectionOf({ kind, fields }: Contact): Behaviour['connections'][number] {
  const destination =
    fields['url.original'] ?? fields['dns.question.name'] ?? fields['destination.ip'];
  const port = fields['destination.port'];
  return {
    protocol: kind === 'connection' ? String(fields['network.transport'] ?? 'ip') : kind,
    destination: bounded(String(destination)),
    port: typeof port === 'number' ? port : null,
  };
}

export function behaviourOf(
  { processes, summary }: ReportShape['behavior'],
  contacts: Contact[],
  report: ReadReport,
): Behaviour {
  function first<Item>(noun: string, items: Item[]): Item[] {
    if (items.length > MAX_OF_EACH) {
      const [all, kept] = [items.length, MAX_OF_EACH].map(formatCount);
      report.warn(`Of ${all} ${noun}, the first ${kept} are listed.`);
    }
    return items.slice(0, MAX_OF_EACH);
  }
  const distinct = new Map(contacts.map(connectionOf).map((one) => [JSON.stringify(one), one]));
  return {
    processes: first('processes', processes).map((one) => ({
      pid: one.process_id ?? one.pid ?? null,
      parentPid: one.parent_id ?? one.ppid ?? null,
      name: bounded(one.process_name ?? 'unnamed'),
      commandLine: bounded(one.environ.CommandLine ?? one.command_line ?? '') || null,
    })),
    files: first('files', touched(summary, FILE_ACTIONS)).map(([path, action]) => ({
      path,
      action,
    })),
    connections: first('connections', [...distinct.values()]),
    registry: first('registry keys', touched(summary, KEY_ACTIONS)).map(([key, action]) => ({
      key,
      action,
    })),
  };
}
