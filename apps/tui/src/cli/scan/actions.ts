import { formatCount, pluralise, SECOND, type Severity } from '@parapet/core';
import { isTimeZone } from '@parapet/engines';
import type { Context } from '../context';
import { CommandError, EXIT, InvalidFields, type ExitStatus } from '../exit';
import type { Output } from '../output';
import { FINDING_COLUMNS, isAtLeast, type Teller } from './findings';
import type { RuleNotRun } from './log-scan';
import { readRules } from './rules';
import { scanTargets, type ScanResult } from './scan-targets';
import { withTargets } from './targets';

const NAMED_SOURCES = 4;
const DEFAULT_SECONDS = 120;
const MAX_SECONDS = 86_400;

interface ScanInput {
  files: string[];
  rules?: string[];
  builtIn?: boolean;
  iocs?: string[];
  failOn?: Severity;
  ignoreLogsource?: boolean;
  tz?: string;
  year?: number;
  archivePassword?: string;
  timeLimit?: number;
}

function checkOptions({ tz, year, timeLimit = DEFAULT_SECONDS }: ScanInput): void {
  if (tz !== undefined && !isTimeZone(tz)) {
    throw new InvalidFields({
      tz: [`"${tz}" is not a time zone, such as Europe/London or +02:00`],
    });
  }
  if (year !== undefined && !/^(?:19[7-9]|2\d\d)\d$/.test(String(year))) {
    throw new InvalidFields({ year: ['Must be a year from 1970 on, such as 2024'] });
  }
  if (!Number.isInteger(timeLimit) || timeLimit < 1 || timeLimit > MAX_SECONDS) {
    throw new InvalidFields({
      timeLimit: [`Must be a whole number of seconds from 1 to ${formatCount(MAX_SECONDS)}`],
    });
  }
}

function notRunSentence(notRun: readonly RuleNotRun[]): string {
  const sources = [...new Set(notRun.map(({ logSource }) => logSource))];
  const others =
    sources.length > NAMED_SOURCES ? ` and ${sources.length - NAMED_SOURCES} more` : '';
  return `${pluralise(notRun.length, 'rule')} did not run, for want of logs from ${sources.slice(0, NAMED_SOURCES).join(', ')}${others}.`;
}

function sumUp(output: Output, result: ScanResult, sigmaRules: number): void {
  const { findings, logRecords, samples, notRun } = result;
  const ran = `${formatCount(sigmaRules - notRun.length)} of ${pluralise(sigmaRules, 'rule')}`;
  const scanned = [
    ...(samples.length > 0 ? [pluralise(samples.length, 'file')] : []),
    ...(logRecords > 0 ? [`${pluralise(logRecords, 'record')}, by ${ran}`] : []),
  ];
  for (const { file, verdict, summary, reports } of samples)
    if (reports && verdict !== 'inconclusive') output.note(`${file}: ${summary}`);
  output.note(
    `${pluralise(findings.length, 'finding')} in ${scanned.join(' and ')}. --json gives the evidence.`,
  );
  if (logRecords === 0 || notRun.length === 0) return;
  if (notRun.length < sigmaRules) output.note(notRunSentence(notRun));
  else output.warn(`${notRunSentence(notRun)} --ignore-logsource runs them on any log.`);
}

/** A check that could not be made is an error, and not a pass. */
function statusOf(result: ScanResult, failOn: Severity, logsWereChecked: boolean): ExitStatus {
  const { findings, samples, logRecords, unreadable } = result;
  if (findings.some(({ severity }) => isAtLeast(severity, failOn))) return EXIT.failed;
  const unfinished = unreadable + samples.filter(({ shortfall }) => shortfall).length;
  if (unfinished > 0)
    throw new CommandError(`${pluralise(unfinished, 'file')} could not be checked in full.`);
  if (logRecords > 0 && !logsWereChecked)
    throw new CommandError('No rule ran on these logs, so they were not checked.');
  return EXIT.done;
}

export async function scan({ output }: Context, input: ScanInput): Promise<ExitStatus> {
  checkOptions(input);
  const warnings = new Set<string>();
  const teller: Teller = {
    progress: (text) => output.progress(text),
    warn(sentence) {
      if (!warnings.has(sentence)) output.warn(sentence);
      warnings.add(sentence);
    },
  };
  output.progress('Reading the rules');
  const rules = await readRules(input.rules ?? [], input.builtIn || !input.rules, teller.warn);
  const lists = input.iocs
    ? await (await import('./indicators')).readIndicators(input.iocs, teller.warn)
    : new Map<string, string>();
  const options = {
    zone: input.tz ?? 'UTC',
    year: input.year,
    now: new Date(),
    ignoreLogSources: input.ignoreLogsource,
    password: input.archivePassword,
    timeLimit: (input.timeLimit ?? DEFAULT_SECONDS) * SECOND,
  };
  // What a YARA sweep looks for may well be hiding.
  const result = await withTargets(input.files, rules.hasOwnYara, (targets) =>
    scanTargets(targets, rules, lists, options, teller),
  );

  const { logRecords, findings, files, samples, notRun, barren } = result;
  const unread = barren.map((path) =>
    rules.hasOwnYara
      ? `${path}: it holds no file to scan.`
      : `${path}: no log record could be read, so it was not scanned.`,
  );
  const records = logRecords + samples.length;
  if (records === 0) throw new CommandError(unread);
  output.table(FINDING_COLUMNS, findings, {
    records,
    findings,
    files,
    samples,
    rules: rules.sigma.length + rules.yara.rules.length,
    notRun,
    warnings: [...warnings],
  });
  sumUp(output, result, rules.sigma.length);
  if (unread.length > 0) throw new CommandError(unread);
  const logsWereChecked = notRun.length < rules.sigma.length || lists.size > 0 || rules.hasOwnYara;
  return input.failOn ? statusOf(result, input.failOn, logsWereChecked) : EXIT.done;
}
