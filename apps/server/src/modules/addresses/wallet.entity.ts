import type { AddressFinding, CryptoTransaction, HistoryState, RiskLevel } from '@parapet/core';
import { Column, Entity } from 'typeorm';
import { OwnedRow } from '../../platform/database/row';

@Entity('crypto_wallets')
export class WalletRow extends OwnedRow {
  @Column('text') address!: string;
  /** The address in normal form. */
  @Column('text') key!: string;
  @Column('text') currency!: string;
  @Column('text') network!: string;
  @Column('text') kind!: string;
  @Column('text') riskLevel!: RiskLevel;
  @Column('boolean') suspicious!: boolean;
  @Column('simple-json') findings!: AddressFinding[];
  @Column('simple-json') checked!: string[];
  @Column('simple-json') unchecked!: string[];
  @Column('text') screenedAt!: string;
  @Column('text') history!: HistoryState;
  @Column('text', { nullable: true }) historyNote!: string | null;
  @Column('text', { nullable: true }) historyReadAt!: string | null;
  /** It was too long to read whole. */
  @Column('boolean') hasGap!: boolean;
  /** The host of the explorer that someone agreed to tell. No other inherits that. */
  @Column('text', { nullable: true }) askedOf!: string | null;
  /** Null while no explorer may be asked. */
  @Column('text', { nullable: true }) nextReadAt!: string | null;
  @Column('double precision', { nullable: true }) balance!: number | null;
  @Column('text', { nullable: true }) balanceUnits!: string | null;
  @Column('text', { nullable: true }) unconfirmedUnits!: string | null;
  @Column('integer', { nullable: true }) transactionCount!: number | null;
  @Column('text', { nullable: true }) firstSeen!: string | null;
  @Column('text', { nullable: true }) lastActivity!: string | null;
  @Column('simple-json') tags!: string[];
  @Column('simple-json') ownTags!: string[];
  @Column('text') note!: string;
  @Column('simple-json') linkedAddresses!: string[];
  @Column('text', { nullable: true }) caseId!: string | null;
  @Column('text') addedBy!: string;
  @Column('text') addedAt!: string;
}

/** An address on the other side of a transaction, and what it sent or received. */
export interface Party {
  address: string;
  units: string;
}

/** A transaction, as one wallet took part in it. */
@Entity('crypto_transactions')
export class TransactionRow extends OwnedRow {
  @Column('text') walletId!: string;
  @Column('text') hash!: string;
  @Column('text') currency!: string;
  @Column('text') direction!: CryptoTransaction['direction'];
  @Column('double precision') amount!: number;
  @Column('text') amountUnits!: string;
  @Column('text') changeUnits!: string;
  @Column('text', { nullable: true }) feeUnits!: string | null;
  @Column('double precision', { nullable: true }) usdRate!: number | null;
  @Column('double precision', { nullable: true }) usdValue!: number | null;
  @Column('text', { nullable: true }) fromAddress!: string | null;
  @Column('text', { nullable: true }) toAddress!: string | null;
  @Column('simple-json') parties!: Party[];
  @Column('boolean') coinJoin!: boolean;
  @Column('boolean') confirmed!: boolean;
  @Column('boolean') failed!: boolean;
  @Column('integer', { nullable: true }) blockHeight!: number | null;
  @Column('text') timestamp!: string;
  @Column('boolean') suspicious!: boolean;
  @Column('text', { nullable: true }) suspiciousReason!: string | null;
  @Column('boolean') mixingService!: boolean;
  @Column('text', { nullable: true }) alertId!: string | null;
}

@Entity('ransomware_payments')
export class PaymentRow extends OwnedRow {
  @Column('text') walletId!: string;
  @Column('text') hash!: string;
  @Column('text') ransomwareFamily!: string;
  @Column('text') list!: string;
  @Column('double precision') amount!: number;
  @Column('text') amountUnits!: string;
  @Column('text') currency!: string;
  @Column('double precision', { nullable: true }) usdValue!: number | null;
  @Column('text') paymentDate!: string;
  @Column('text') paymentAddress!: string;
  /** That address in normal form. */
  @Column('text') paymentKey!: string;
  @Column('text', { nullable: true }) victimId!: string | null;
  @Column('boolean') confirmed!: boolean;
  @Column('text', { nullable: true }) alertId!: string | null;
  @Column('text', { nullable: true }) caseId!: string | null;
}
