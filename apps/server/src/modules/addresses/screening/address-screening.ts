import { setImmediate as nextTurn } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import {
  groupBy,
  type AddressAnalysis,
  type AddressFinding,
  type LabelKind,
  type RiskLevel,
} from '@parapet/core';
import { addListing, listingKeys, scanForWallets, screenAddress } from '@parapet/engines';
import { In } from 'typeorm';
import { inChunks } from '../../../platform/database/chunks';
import { Database } from '../../../platform/database/database';
import type { Scope } from '../../../platform/database/scope';
import { IndicatorsService } from '../../indicators/indicators.service';
import { LabelRow } from './label.entity';
import { refuseSecrets } from './refuse-secrets';

const OWN_LABELS = "The team's labels";
const HASH = /^[\da-f]{64}$/i;

const LABELS: Record<LabelKind, { riskLevel: RiskLevel; what: string }> = {
  exchange: { riskLevel: 'low', what: 'an exchange' },
  mixer: { riskLevel: 'medium', what: 'a mixer' },
  ransomware: { riskLevel: 'high', what: 'ransomware' },
  own: { riskLevel: 'low', what: 'our own' },
  other: { riskLevel: 'low', what: 'known' },
};

/** An analysis, and what its findings mean for money that goes to the address. */
export interface Standing extends AddressAnalysis {
  isMixer: boolean;
  ransomware: AddressFinding | null;
}

function labelFinding({ kind, name, addedBy, addedAt }: LabelRow): AddressFinding {
  const { riskLevel, what } = LABELS[kind];
  const message = `Labelled as ${what} by ${addedBy}: ${name}`;
  return { kind: 'label', list: OWN_LABELS, listedAt: addedAt, subject: name, riskLevel, message };
}

/** The team's word comes first, then a list that names the family. */
function ransomwareIn(findings: AddressFinding[], labels: LabelRow[]): AddressFinding | null {
  const label = labels.find(({ kind }) => kind === 'ransomware');
  if (label) return labelFinding(label);
  const listed = findings.filter(({ kind }) => kind === 'ransomware');
  return listed.find(({ subject }) => subject) ?? listed[0] ?? null;
}

/** Checks addresses against the stored lists and the team's labels. It tells nobody, and stores nothing. */
@Injectable()
export class AddressScreening {
  constructor(
    private readonly database: Database,
    private readonly indicators: IndicatorsService,
  ) {}

  /** One answer for each address or payment URI, in their order. */
  async screen(scope: Scope, addresses: readonly string[]): Promise<Standing[]> {
    const lists = await this.indicators.walletLists(scope);
    const table = this.database.read(scope).of(LabelRow);
    const hasLabels = (await table.findOne({})) !== null;
    const standings: Standing[] = [];
    for (const chunk of inChunks(addresses)) {
      const listings = await this.indicators.walletListings(scope, chunk);
      const found = hasLabels ? await table.find({ key: In(chunk.flatMap(listingKeys)) }) : [];
      const labels = groupBy(found, ({ key }) => key);
      for (const label of found) addListing(listings, label.key, labelFinding(label));
      for (const address of chunk) {
        const analysis = screenAddress(address, listings, lists);
        const own =
          found.length > 0 ? listingKeys(address).flatMap((key) => labels.get(key) ?? []) : [];
        standings.push({
          ...analysis,
          checked: hasLabels ? [...analysis.checked, OWN_LABELS] : analysis.checked,
          isMixer: own.some(({ kind }) => kind === 'mixer'),
          ransomware: ransomwareIn(analysis.findings, own),
        });
      }
      await nextTurn();
    }
    return standings;
  }

  /** For what a person gave in a field, which may be a key or a seed phrase by mistake. */
  async screenTyped(scope: Scope, field: string, typed: string[]): Promise<Standing[]> {
    // OFAC lists a hash that looks like a key. What a list has published is no secret.
    const hashes = typed.filter((text) => HASH.test(text));
    const published = await this.indicators.walletListings(scope, hashes);
    refuseSecrets({ [field]: typed.filter((text) => !published.has(text.toLowerCase())) });
    return this.screen(scope, typed);
  }

  /** What only looks like an address comes last, with the reason. */
  screenText(scope: Scope, text: string): Promise<Standing[]> {
    refuseSecrets({ text });
    const { valid, mistyped } = scanForWallets(text);
    return this.screen(scope, [...valid, ...mistyped]);
  }
}
