import {
  RISK_LEVELS,
  type AddressAnalysis,
  type AddressFinding,
  type FindingKind,
  type RiskLevel,
} from '@parapet/core';
import type { Claim } from '../intel/records';
import { legacySpellingOf, normalFormOf, readAddress } from './given-address';

const NO_LISTS = 'Sanctions and indicator lists: none with wallet addresses has been imported';
const NO_SANCTIONS = "Sanctions: no list is known to be one of sanctions, such as OFAC's";
const NO_RANSOMWARE = 'Ransomware: no list is known to be one of ransomware, such as Ransomwhere';
export const NO_HISTORY = 'Transactions and counterparties: no blockchain was consulted';
const HIDDEN_HISTORY = "Transactions and counterparties: Monero's history cannot be read";

const HEADINGS: Partial<Record<FindingKind, string>> = {
  sanctions: 'Sanctioned',
  ransomware: 'Ransomware',
};

/** A list that holds wallet addresses, and what it is known to cover. */
export interface WalletList {
  name: string;
  sanctions: boolean;
  ransomware: boolean;
}

/** What stands against each value, as `addListing` files it. */
export type WalletListings = ReadonlyMap<string, readonly AddressFinding[]>;

type Said = Pick<Claim, 'tags' | 'group' | 'note' | 'firstSeen' | 'lastSeen'>;

function kindOf({ tags = [] }: Said): FindingKind {
  if (tags.includes('sanctions')) return 'sanctions';
  return tags.includes('ransomware') ? 'ransomware' : 'indicator';
}

/** What it means that a list holds an address. */
export function listingFinding(list: string, loadedAt: string, said: Said): AddressFinding {
  const kind = kindOf(said);
  const { group, note } = said;
  const why = [HEADINGS[kind], group].filter(Boolean).join(': ');
  return {
    kind,
    list,
    listedAt: said.lastSeen ?? said.firstSeen ?? loadedAt,
    subject: group ?? null,
    riskLevel: kind === 'sanctions' ? 'critical' : 'high',
    message: `${why && `${why}. `}Listed by ${list}${note ? `, which says "${note}"` : ''}`,
  };
}

/** CashAddr goes under its legacy spelling, which spares every Bitcoin address a second look. */
export function addListing(
  listings: Map<string, AddressFinding[]>,
  normal: string,
  finding: AddressFinding,
): void {
  const key = legacySpellingOf(normal) ?? normal;
  listings.set(key, [...(listings.get(key) ?? []), finding]);
}

const rankOf = (level: RiskLevel): number => RISK_LEVELS.indexOf(level);

/** A harmless label does not make `low` of an address that met no list. */
function riskOf(gravest: AddressFinding | undefined, wasScreened: boolean): RiskLevel {
  if (gravest && rankOf(gravest.riskLevel) > rankOf('low')) return gravest.riskLevel;
  return wasScreened ? 'low' : 'unknown';
}

function gapsIn(lists: readonly WalletList[]): string[] {
  if (lists.length === 0) return [NO_LISTS];
  const gaps: string[] = [];
  if (!lists.some(({ sanctions }) => sanctions)) gaps.push(NO_SANCTIONS);
  if (!lists.some(({ ransomware }) => ransomware)) gaps.push(NO_RANSOMWARE);
  return gaps;
}

type Coverage = Record<'names' | 'gaps' | 'moneroGaps', string[]>;
const coverages = new WeakMap<readonly WalletList[], Coverage>();

/** Shared by the analyses of one screening, or these arrays would be most of its memory. */
function coverageOf(lists: readonly WalletList[]): Coverage {
  let coverage = coverages.get(lists);
  if (!coverage) {
    coverage = {
      names: lists.map(({ name }) => name),
      gaps: [...gapsIn(lists), NO_HISTORY],
      moneroGaps: [...gapsIn(lists), HIDDEN_HISTORY],
    };
    coverages.set(lists, coverage);
  }
  return coverage;
}

const gravestFirst = (a: AddressFinding, b: AddressFinding): number =>
  rankOf(b.riskLevel) - rankOf(a.riskLevel);

/**
 * Findings come gravest first. An invalid address is screened too, since official lists hold some,
 * but is never `low`.
 */
export function screenAddress(
  input: string,
  listings: WalletListings,
  lists: readonly WalletList[],
): AddressAnalysis {
  const given = readAddress(input);
  const { check } = given;
  const { names, gaps, moneroGaps } = coverageOf(lists);
  const normal = normalFormOf(given);
  const legacy = legacySpellingOf(normal);
  const findings = listings.get(normal)?.slice() ?? [];
  if (legacy) findings.push(...(listings.get(legacy) ?? []));
  if (findings.length > 1) findings.sort(gravestFirst);
  let checked = names;
  for (const { kind, list } of findings)
    if (kind !== 'label' && !checked.includes(list)) checked = [...checked, list];
  const currency = check.valid ? check.currency : null;
  return {
    address: given.address,
    valid: check.valid,
    reason: check.valid ? null : check.reason,
    currency,
    network: given.network,
    kind: check.valid ? check.kind : null,
    requestedAmount: given.requestedAmount,
    riskLevel: riskOf(findings[0], check.valid && lists.length > 0),
    findings,
    checked,
    unchecked: currency === 'xmr' ? moneroGaps : gaps,
  };
}
