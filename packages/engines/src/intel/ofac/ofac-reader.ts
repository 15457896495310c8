import { formatCount } from '@parapet/core';
import type { ReadReport } from '../../text/read-report';
import type { Claim, IntelReader } from '../records';
import { listedWallet } from '../services/listed-wallet';
import { xmlElements } from '../xml-elements';
import type { Party, SanctionsList } from './sanctions-list';
import { SDN_ELEMENTS } from './sdn';
import { ADVANCED_ELEMENTS } from './sdn-advanced';

// The two formats share no name of an element.
const ELEMENTS = { ...SDN_ELEMENTS, ...ADVANCED_ELEMENTS };
const ROOT = /^[^<]{0,200}(?:<[?!][^<]*)*<(?:\w+:)?(?:sdnList|Sanctions)[\s>]/;

function claimsOf(party: Party, list: SanctionsList, report: ReadReport): Claim[] {
  const programmes = [...new Set(party.programmes)].join(', ');
  const claims = new Map<string, Claim>();
  for (const written of party.addresses) {
    const wallet = listedWallet(written);
    if (!wallet) {
      report.skipPart('Left out, since each is no address', written);
      continue;
    }
    claims.set(wallet.value, {
      kind: 'claim',
      ...wallet,
      ref: party.id,
      group: party.name || undefined,
      note: programmes ? `Sanctions programme ${programmes}` : undefined,
      tags: ['sanctions'],
      confidence: 1,
      firstSeen: party.designatedAt,
      lastSeen: list.publishedAt,
    });
  }
  return [...claims.values()];
}

/** The wallet addresses among OFAC's Specially Designated Nationals. */
export const ofacReader: IntelReader = {
  id: 'ofac',
  title: "OFAC's SDN list (XML)",
  recognise: ({ lines }) => (ROOT.test(lines.slice(0, 20).join('\n')) ? 'certain' : 'no'),
  async *read(source, { report }) {
    const list: SanctionsList = { entries: 0, parties: new Map(), addressTypes: new Set() };
    for await (const element of xmlElements(source, Object.keys(ELEMENTS)))
      ELEMENTS[element.name]?.(element, list);
    const { declared, entries, parties } = list;
    if (parties.size === 0) report.warn('No entry has a digital currency address.');
    if (declared !== undefined && declared !== entries)
      report.warn(
        `The list says that its entries number ${formatCount(declared)}, but it holds ${formatCount(entries)}.`,
      );
    yield [...parties.values()].flatMap((party) => claimsOf(party, list, report));
  },
};
