import {
  COIN_DECIMALS,
  coinText,
  MAX_EVIDENCE_EVENTS,
  pluralise,
  type AddressFinding,
  type SecurityEvent,
} from '@parapet/core';
import type { Cause, Finding } from '../alerts/finding';
import type { PaymentRow, TransactionRow, WalletRow } from './wallet.entity';

export const WALLET_DETECTOR = 'wallet-watch';

const UNCONFIRMED = ', which was unconfirmed when first seen';
const DID = { in: 'received', out: 'sent', self: 'moved' } as const;

function coins({ amountUnits, currency }: Pick<PaymentRow, 'amountUnits' | 'currency'>): string {
  return `${coinText(amountUnits, COIN_DECIMALS[currency] ?? 0)} ${currency.toUpperCase()}`;
}

function about(
  wallet: WalletRow,
  what: string,
  times: string[],
): Cause & Pick<Finding, 'signature' | 'count' | 'firstSeen' | 'lastSeen'> {
  const inOrder = times.toSorted();
  return {
    organisationId: wallet.organisationId,
    detector: WALLET_DETECTOR,
    key: `${wallet.currency} ${wallet.network} ${wallet.key} ${what}`,
    signature: wallet.address,
    count: times.length,
    firstSeen: inOrder[0] ?? wallet.addedAt,
    lastSeen: inOrder.at(-1) ?? wallet.addedAt,
  };
}

function evidenceOf(id: string, at: string, message: string): SecurityEvent {
  return { '@timestamp': at, 'event.id': id, 'event.dataset': 'blockchain', message };
}

function tellOf(row: TransactionRow): string {
  const { hash, failed, confirmed, fromAddress, toAddress, suspiciousReason } = row;
  const route = `from ${fromAddress ?? 'no address'} to ${toAddress ?? 'no address'}`;
  const doubt = suspiciousReason ? ` ${suspiciousReason}.` : '';
  return `${coins(row)} ${route}, in the ${failed ? 'failed ' : ''}transaction ${hash}${confirmed ? '' : UNCONFIRMED}.${doubt}`;
}

function tellOfPayment(payment: PaymentRow): string {
  const { victimId, paymentAddress, list, ransomwareFamily, hash, confirmed } = payment;
  const from = victimId ? ` from ${victimId}` : '';
  const where = `in the transaction ${hash}${confirmed ? '' : UNCONFIRMED}`;
  return `${coins(payment)} went${from} to ${paymentAddress}, ${where}. Family: ${ransomwareFamily}, by ${list}.`;
}

export function listedFinding(wallet: WalletRow, news: AddressFinding[], now: string): Finding {
  const isRansomware = news.some(({ kind }) => kind === 'ransomware');
  return {
    ...about(wallet, 'listed', [now]),
    title: `The tracked wallet ${wallet.address} is now listed`,
    description: news.map(({ message }) => `${message}.`).join(' '),
    severity: news.some(({ riskLevel }) => riskLevel === 'critical') ? 'critical' : 'high',
    category: isRansomware ? 'ransomware' : 'suspicious',
    evidence: [],
    backwards: true,
  };
}

/** One transaction has an alert of its own. Several share the wallet's. */
export function transactionFinding(wallet: WalletRow, rows: TransactionRow[]): Finding {
  const only = rows.length === 1 ? rows[0] : undefined;
  const suspicious = rows.filter((row) => row.suspicious).length;
  return {
    ...about(
      wallet,
      only?.hash ?? 'transactions',
      rows.map(({ timestamp }) => timestamp),
    ),
    title: only
      ? `The wallet ${wallet.address} ${only.failed ? 'has a failed transaction' : `${DID[only.direction]} ${coins(only)}`}`
      : `The wallet ${wallet.address} has many new transactions`,
    description: only
      ? tellOf(only)
      : `The last reading found ${pluralise(rows.length, 'new transaction')}, ${suspicious} of them suspicious.`,
    severity: suspicious > 0 ? 'high' : 'medium',
    category: 'suspicious',
    evidence: rows
      .slice(0, MAX_EVIDENCE_EVENTS)
      .map((row) => evidenceOf(row.id, row.timestamp, tellOf(row))),
  };
}

/** `isNew` is false for those in a history read for the first time, or that a list reveals later. */
export function paymentFinding(wallet: WalletRow, payments: PaymentRow[], isNew: boolean): Finding {
  const only = payments.length === 1 ? payments[0] : undefined;
  const families = [...new Set(payments.map((one) => one.ransomwareFamily))].join(', ');
  const units = payments.reduce((sum, { amountUnits }) => sum + BigInt(amountUnits), 0n);
  const total = coins({ amountUnits: String(units), currency: wallet.currency });
  return {
    ...about(
      wallet,
      only && isNew ? `payment ${only.hash} ${only.paymentKey}` : 'payments',
      payments.map(({ paymentDate }) => paymentDate),
    ),
    title:
      only && isNew
        ? `Ransomware payment of ${total} (${families})`
        : `Ransomware payments in the history of ${wallet.address}`,
    description: only
      ? tellOfPayment(only)
      : `Found ${pluralise(payments.length, 'payment')} of ${total} in all. Family: ${families}.`,
    severity: isNew ? 'critical' : 'high',
    category: 'ransomware',
    evidence: payments
      .slice(0, MAX_EVIDENCE_EVENTS)
      .map((one) => evidenceOf(one.id, one.paymentDate, tellOfPayment(one))),
    backwards: !isNew,
  };
}
