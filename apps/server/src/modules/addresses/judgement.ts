import { COIN_DECIMALS, coinText, type AddressFinding, type RiskLevel } from '@parapet/core';
import { walletKey } from '@parapet/engines';
import type { Standing } from './screening/address-screening';
import type { PaymentRow, TransactionRow, WalletRow } from './wallet.entity';

const UNKNOWN_FAMILY = 'Unknown';

/** By address, as the wallet or the transaction spells it. */
export type Standings = ReadonlyMap<string, Standing>;

type Verdict = Pick<TransactionRow, 'suspicious' | 'suspiciousReason' | 'mixingService'>;
export type Movement = Omit<TransactionRow, keyof Verdict | 'id' | 'organisationId' | 'alertId'>;
export type Payment = Omit<PaymentRow, 'id' | 'organisationId' | 'alertId' | 'caseId'>;

export const isGrave = ({ riskLevel }: { riskLevel: RiskLevel }): boolean =>
  riskLevel === 'high' || riskLevel === 'critical';

export const inCoins = (units: bigint | string, currency: string): number =>
  Number(coinText(units, COIN_DECIMALS[currency] ?? 0));

export const inDollars = (coins: number, rate: number | null): number | null =>
  rate === null ? null : Math.round(coins * rate * 100) / 100;

export function tagsOf(findings: AddressFinding[], ownTags: string[]): string[] {
  const named = findings.flatMap(({ kind, subject }) => [
    ...(kind === 'label' ? [] : [kind]),
    ...(subject ? [subject] : []),
  ]);
  return [...new Set([...named, ...ownTags])];
}

/** What screening says of a wallet, as it is stored. */
export function screened(
  { riskLevel, findings, checked, unchecked }: Standing,
  ownTags: string[],
): Pick<WalletRow, 'riskLevel' | 'suspicious' | 'findings' | 'checked' | 'unchecked' | 'tags'> {
  const tags = tagsOf(findings, ownTags);
  return { riskLevel, suspicious: isGrave({ riskLevel }), findings, checked, unchecked, tags };
}

/** Those who share a CoinJoin did not pay one another. */
function othersIn({ parties, coinJoin }: Movement, standings: Standings): Standing[] {
  return coinJoin ? [] : parties.flatMap(({ address }) => standings.get(address) ?? []);
}

const named = ({ subject, list }: AddressFinding): string =>
  subject ? `${subject} (${list})` : list;

export function verdictOn(movement: Movement, own: Standing, standings: Standings): Verdict {
  const others = othersIn(movement, standings);
  const side = movement.direction === 'in' ? 'From' : 'To';
  const listed = others.flatMap(({ findings }) => findings).find(isGrave);
  const ownListing = own.findings.find(isGrave);
  const withMixer = others.some(({ isMixer }) => isMixer);
  const reasons = [
    listed && `${side} a listed address: ${named(listed)}`,
    movement.coinJoin && 'A CoinJoin, which mixes the coins of many',
    withMixer && `${side} a mixer`,
    own.isMixer && 'The wallet is a mixer',
    ownListing && `The wallet is listed: ${named(ownListing)}`,
  ].filter(Boolean);
  return {
    suspicious: reasons.length > 0,
    suspiciousReason: reasons.join('. ') || null,
    mixingService: movement.coinJoin || withMixer || own.isMixer,
  };
}

/** What moves between ransomware addresses is the same money again, and no payment. */
export function paymentsIn(movement: Movement, own: Standing, standings: Standings): Payment[] {
  const { walletId, hash, currency, direction, confirmed, usdRate, parties } = movement;
  if (movement.failed || movement.coinJoin) return [];
  const payment = (to: Standing, amountUnits: string, victimId: string | null): Payment[] => {
    if (!to.ransomware || BigInt(amountUnits) === 0n) return [];
    const amount = inCoins(amountUnits, currency);
    return [
      {
        walletId,
        hash,
        currency,
        confirmed,
        amount,
        amountUnits,
        victimId,
        usdValue: inDollars(amount, usdRate),
        ransomwareFamily: to.ransomware.subject ?? UNKNOWN_FAMILY,
        list: to.ransomware.list,
        paymentDate: movement.timestamp,
        paymentAddress: to.address,
        paymentKey: walletKey(to.address),
      },
    ];
  };
  if (direction === 'in') {
    const isInternal = othersIn(movement, standings).some(({ ransomware }) => ransomware);
    return isInternal ? [] : payment(own, movement.amountUnits, movement.fromAddress);
  }
  if (direction === 'self' || own.ransomware) return [];
  return parties.flatMap(({ address, units }) => {
    const to = standings.get(address);
    return to ? payment(to, units, own.address) : [];
  });
}
