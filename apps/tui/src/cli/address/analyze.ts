import { pluralise, RISK_LEVELS, type AddressAnalysis, type RiskLevel } from '@parapet/core';
import { screenAddress } from '@parapet/engines';
import { addressDetails } from '../../details/address';
import type { Context } from '../context';
import { CommandError, EXIT, type ExitStatus } from '../exit';
import { errorLine } from '../failure';
import { ANALYSIS_COLUMNS, CSV_COLUMNS } from './analysis-table';
import { pipedAddresses, typedAddresses } from './given-addresses';
import { readWalletLists, type OfflineLists } from './offline-lists';
import type { Screener } from './server-screener';

interface Input {
  addresses: string[];
  failOn?: RiskLevel;
  track?: boolean;
  offline?: boolean;
  list?: string[];
}

function offlineScreener({ listings, lists }: OfflineLists): Screener {
  return (addresses) =>
    Promise.resolve(addresses.map((address) => screenAddress(address, listings, lists)));
}

function showMany({ output }: Context, analyses: AddressAnalysis[]): void {
  output.table(ANALYSIS_COLUMNS, analyses);
  const [checked, unchecked] = [new Set<string>(), new Set<string>()];
  for (const analysis of analyses) {
    for (const list of analysis.checked) checked.add(list);
    for (const gap of analysis.unchecked) unchecked.add(gap);
  }
  if (checked.size > 0) output.note(`Checked against: ${[...checked].join(', ')}`);
  for (const gap of unchecked) output.note(`Not checked. ${gap}`);
}

function invalidity(analyses: AddressAnalysis[]): string[] {
  const invalid = analyses.filter(({ valid }) => !valid);
  const [first] = invalid;
  if (!first) return [];
  const reason = first.reason ?? 'The address is not valid';
  if (analyses.length === 1) return [reason];
  const some = pluralise(invalid.length, 'address is', 'addresses are');
  return [`${some} not valid, first ${first.address}: ${reason}`];
}

function reaches(analyses: AddressAnalysis[], level: RiskLevel): boolean {
  const least = RISK_LEVELS.indexOf(level);
  return analyses.some(({ riskLevel }) => RISK_LEVELS.indexOf(riskLevel) >= least);
}

export async function analyze(context: Context, input: Input): Promise<ExitStatus> {
  const { output } = context;
  const { failOn, track, offline } = input;
  if (offline && track) throw new CommandError('--track needs a server, so it cannot be offline');
  const files = await readWalletLists(input.list ?? [], (sentence) => output.warn(sentence));
  const named = input.addresses.filter((address) => address !== '-');
  const typed = typedAddresses(named, files.listings);
  const isPiped = typed.length === 0 || typed.length < input.addresses.length;
  const piped = isPiped
    ? await pipedAddresses(files.listings)
    : { addresses: [], refusals: [], isNote: false };
  if (typed.length + piped.addresses.length === 0)
    throw new CommandError([...piped.refusals, 'Standard input holds no address']);

  const screen = offline
    ? offlineScreener(files)
    : (await import('./server-screener')).serverScreener(context);
  const ofTyped = await screen(typed, track ?? true);
  const analyses = ofTyped.concat(await screen(piped.addresses, track ?? false));

  // Shown even when they are not valid: lists hold such addresses too.
  const [only] = !isPiped && analyses.length === 1 ? analyses : [];
  if (context.options.csv) output.table(CSV_COLUMNS, analyses);
  else if (only) output.details(only, addressDetails(only));
  else showMany(context, analyses);

  const isLenient = piped.isNote && analyses.some(({ valid }) => valid);
  const problems = [...piped.refusals, ...invalidity(isLenient ? ofTyped : analyses)];
  const fails = failOn !== undefined && reaches(analyses, failOn);
  if (failOn && !fails && analyses.some(({ valid, riskLevel }) => valid && riskLevel === 'unknown'))
    problems.push('There is no list to check against, so --fail-on cannot pass');
  output.report(problems.map(errorLine));
  if (fails) return EXIT.failed;
  return problems.length > 0 ? EXIT.usage : EXIT.done;
}
