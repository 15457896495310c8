import { formatCount } from '@parapet/core';
import { isObject, objectsIn } from '../../readers/dialects/values';
import { parseExactly, type Json, type JsonObject } from '../../readers/flat-json';
import type { Recognition, Sample } from '../../readers/reader';
import type { ByteSource } from '../../text/bytes';
import { DamagedFile, excerpt, ReadReport } from '../../text/read-report';
import { wholeText } from '../../text/whole-text';
import { baseName } from '../tables';
import type { RecordLists, VolatilityOutput } from './output';
import { PLUGINS, type Plugin } from './plugins';
import { Row } from './row';

export const MAX_VOLATILITY_BYTES = 64_000_000;
const MAX_ROWS = 200_000;
const MAX_SHARING_A_PID = 100;
const CHILDREN = '__children';
// With `2>&1`, the banner and the progress come before the JSON.
const JSON_START = /^[ \t]*(?:\[\s*[{\]]|\{\s*")/m;

const CLOSING_FENCE = /\n```$/;
const HAS_CHILDREN = /[{,]\s*"__children"\s*:\s*\[/;

const NOT_JSON = 'This is not JSON from Volatility 3. Run the plugin with "-r json"';
const KNOWN = [...new Set(PLUGINS.flatMap(({ names }) => names))];

function pluginOf(row: JsonObject): Plugin | undefined {
  return PLUGINS.find(({ columns }) => columns.every((column) => column in row));
}

function namedBy(fileName: string, names: string[]): string | undefined {
  const written = baseName(fileName).toLowerCase();
  const named = names.filter((name) => written.includes(name.replace(/.*\./, '')));
  return named.find((name) => written.includes(name.replace(/\..*/, ''))) ?? named[0];
}

/** Also for a plugin that is not read, so that it is refused by name and not taken for a log. */
export function recogniseVolatility({ lines }: Sample): Recognition {
  const text = lines.join('\n');
  return JSON_START.test(text) && HAS_CHILDREN.test(text) ? 'certain' : 'no';
}

function topRows(text: string, report: ReadReport): Json[] {
  const start = text.search(JSON_START);
  if (start < 0) throw new DamagedFile(text.trim() === '' ? 'The file is empty' : NOT_JSON);
  const json = text.slice(start).trim().replace(CLOSING_FENCE, '');
  const whole = parseExactly(json);
  if (whole !== undefined) return [whole].flat();
  if (json.startsWith('['))
    throw new DamagedFile('The JSON is damaged or cut short. Run the plugin again');
  const firstLine = text.slice(0, start).split('\n').length;
  return json.split('\n').flatMap((line, index) => {
    const row = line.trim() === '' ? [] : parseExactly(line);
    if (row === undefined) report.skip(firstLine + index, 'it is not valid JSON');
    return row ?? [];
  });
}

/** Each row before its children. A tree may be deeper than the stack. */
function allRows(top: Json[], report: ReadReport): JsonObject[] {
  const [rows, waiting]: [JsonObject[], Json[]] = [[], top.toReversed()];
  for (let row = waiting.pop(); row !== undefined; row = waiting.pop()) {
    if (!isObject(row)) {
      report.skipPart(
        'Entries that are not rows',
        typeof row === 'object' && row ? 'a list' : String(row),
      );
      continue;
    }
    if (rows.push(row) > MAX_ROWS)
      throw new DamagedFile(
        `A file of Volatility's may have at most ${formatCount(MAX_ROWS)} rows`,
      );
    for (const child of objectsIn(row[CHILDREN]).toReversed()) waiting.push(child);
  }
  return rows;
}

function unknownColumns(row: JsonObject): DamagedFile {
  const columns = excerpt(
    Object.keys(row)
      .filter((column) => column !== CHILDREN)
      .join(', '),
  );
  return new DamagedFile(
    `No plugin that Parapet reads has the columns "${columns}". It reads ${KNOWN.join(', ')}`,
  );
}

/** Joining the plugins compares the processes that share a number with each other. */
function refuseCrowdedPids({
  processes = [],
  commandLines = [],
  injections = [],
}: RecordLists): void {
  const owners = new Map(injections.map((region) => [`${region.pid} ${region.process}`, region]));
  const counts = new Map<number, number>();
  for (const { pid } of [...processes, ...commandLines, ...owners.values()]) {
    const count = (counts.get(pid) ?? 0) + 1;
    if (count > MAX_SHARING_A_PID)
      throw new DamagedFile(`More than ${MAX_SHARING_A_PID} processes have the PID ${pid}`);
    counts.set(pid, count);
  }
}

/**
 * What `vol -r json` or `-r jsonl` wrote, however it was saved. The columns tell the plugin; the name
 * only chooses between those that write the same. It throws `DamagedFile`.
 */
export async function readVolatility(source: ByteSource, name = ''): Promise<VolatilityOutput> {
  const report = new ReadReport();
  const rows = allRows(topRows(await wholeText(source, MAX_VOLATILITY_BYTES), report), report);
  const [first] = rows;
  if (!first) {
    if (report.skipped > 0) throw new DamagedFile(NOT_JSON);
    const plugin = namedBy(name, KNOWN) ?? null;
    return { plugin, records: 0, skipped: 0, warnings: ['The plugin listed nothing.'] };
  }
  const plugin = rows.map(pluginOf).find(Boolean);
  if (!plugin) throw unknownColumns(first);
  const output: VolatilityOutput = {
    plugin: namedBy(name, plugin.names) ?? plugin.names[0] ?? null,
    records: 0,
    skipped: 0,
    warnings: [],
  };
  for (const [index, row] of rows.entries()) {
    // Files of several plugins are sometimes joined into one.
    const own = pluginOf(row);
    if (own?.add(new Row(row), output)) output.records += 1;
    else report.skipPart('Rows that lack a column', `row ${index + 1}`);
  }
  refuseCrowdedPids(output);
  return { ...output, skipped: report.skipped, warnings: report.warnings() };
}
