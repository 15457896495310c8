import { createReadStream, existsSync } from 'node:fs';
import { basename } from 'node:path';
import { text as allOf } from 'node:stream/consumers';
import { RULE_KIND_NAMES, rulesView } from '@parapet/api-client';
import {
  api,
  isYaraFileName,
  MAX_RULE_LENGTH,
  messageOf,
  pluralise,
  ruleKindOf,
} from '@parapet/core';
import {
  describeLogSource,
  MAX_YARA_TEXT_LENGTH,
  parseSigma,
  parseYara,
  wholeText,
  type YaraFile,
} from '@parapet/engines';
import { writeWholeFile } from '@parapet/server/whole-file';
import { backtestDetails } from '../../details/rule';
import type { Context } from '../context';
import { destinationOf } from '../destination';
import { CommandError, EXIT, type ExitStatus } from '../exit';
import { columnsWithId } from '../output';
import { findRule } from './actions';

// A character takes up to three bytes.
const MAX_FILE_BYTES = 3 * MAX_RULE_LENGTH;

async function readRules(file: string, limit = MAX_FILE_BYTES): Promise<string> {
  try {
    return await wholeText(file === '-' ? process.stdin : createReadStream(file), limit);
  } catch (error) {
    if (error instanceof Error && 'path' in error) throw error;
    throw new CommandError(`${file}: ${messageOf(error)}`);
  }
}

export async function addRules(
  { client, output }: Context,
  { file, off }: { file: string; off?: true },
): Promise<void> {
  const body = { text: await readRules(file), enabled: !off };
  const rules = await client.call(api.rules.create, { body });
  output.done(`Added ${pluralise(rules.length, 'rule')}`);
  output.table(columnsWithId(rulesView), rules);
}

export async function editRule(
  context: Context,
  input: { rule: string; file: string; ifVersion?: number },
): Promise<void> {
  const { client, output } = context;
  const text = await readRules(input.file);
  const { id, version } = await findRule(context, input.rule);
  const body = { text, version: input.ifVersion ?? version };
  const rule = await client.call(api.rules.rewrite, { params: { id }, body });
  output.done(`Saved ${rule.title}`);
  output.row(rulesView, rule);
}

export async function checkRules(
  { output }: Context,
  { files }: { files: string[] },
): Promise<ExitStatus> {
  const problems = [];
  let valid = 0;
  const pack: YaraFile[] = [];
  for (const file of files) {
    const isNamedSo = isYaraFileName(basename(file));
    const text = await readRules(file, isNamedSo ? MAX_YARA_TEXT_LENGTH : MAX_FILE_BYTES);
    if (isNamedSo || ruleKindOf(text) === 'yara') {
      pack.push({ name: file, text });
      continue;
    }
    const parsed = parseSigma(text);
    valid += parsed.rules.length;
    problems.push(...parsed.problems.map((problem) => ({ file, ...problem })));
    for (const rule of parsed.rules) {
      const source = rule.kind === 'detection' && describeLogSource(rule.logSource);
      if (source && !source.mapped)
        output.warn(`${file}:${rule.line}: ${source.name} is not mapped, so it would not run`);
    }
  }
  if (pack.length > 0) {
    const parsed = parseYara(pack);
    valid += parsed.rules.length;
    problems.push(...parsed.problems);
  }
  const lines = problems.map((one) => `${one.file}:${one.line}:${one.column}: ${one.message}`);
  output.result({ valid, problems }, ...lines);
  if (problems.length > 0) return EXIT.failed;
  output.done(`${pluralise(valid, 'rule')} valid`);
  return EXIT.done;
}

async function textOf(context: Context, rule: string): Promise<string> {
  if (rule === '-' || existsSync(rule) || /\.ya?ml$/i.test(rule)) return readRules(rule);
  const { id } = await findRule(context, rule);
  return (await context.client.call(api.rules.get, { params: { id } })).text;
}

export async function backtestRule(
  context: Context,
  { rule, since }: { rule: string; since?: string },
): Promise<void> {
  const body = { text: await textOf(context, rule), since };
  context.output.progress('Matching the stored events');
  const result = await context.client.call(api.rules.backtest, { body });
  context.output.details(result, backtestDetails(result));
}

export async function exportRules(
  context: Context,
  { file = '-', query, yara }: { file?: string; query?: string; yara?: true },
): Promise<void> {
  const { client, output, options } = context;
  if (file === '-' && options.json)
    throw new CommandError('With --json, name a file for the rules');
  const path = file === '-' ? null : await destinationOf(context, file);
  const kind = yara || isYaraFileName(basename(file)) ? 'yara' : 'sigma';
  const q = `kind:${kind} and (${query?.trim() || '*'})`;
  const { total } = await client.page(api.rules.list, { query: { q, limit: 1 } });
  if (total === 0) throw new CommandError(`No ${RULE_KIND_NAMES[kind]} rule matches that query`);
  const text = await allOf(client.download(api.rules.export, { query: { q, kind } }));
  if (path) {
    await writeWholeFile(path, (write) => write(Buffer.from(text)));
    output.result({ file, exported: total });
  } else if (process.stdout.isTTY) output.body(text, false);
  else process.stdout.write(text);
  output.done(`Exported ${pluralise(total, 'rule')}${path ? ` to ${file}` : ''}`);
}
