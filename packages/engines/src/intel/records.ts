import type { IndicatorType, Tlp } from '@parapet/core';
import type { TypedValue } from '../indicators/normal-form';
import type { Reader } from '../readers/reader';

// Times are ISO 8601 in UTC, to the millisecond. Confidence is from 0 to 1. What a source does not
// say is left out.

/** That a source lists a value, which is in normal form. */
export interface Claim extends TypedValue {
  kind: 'claim';
  /** Its STIX id or MISP uuid. One source may list a value under several. */
  ref?: string;
  /** The `ref` of the report or event that holds it, and that one's title. */
  about?: string;
  report?: string;
  link?: string;
  note?: string;
  tags?: string[];
  confidence?: number;
  tlp?: Tlp;
  firstSeen?: string;
  lastSeen?: string;
  expiresAt?: string;
  /** False when it is given as context and not for detection, as by MISP's `to_ids`. */
  actionable?: boolean;
  /** Takes back every claim on this value with this `ref`. */
  revoked?: boolean;
  group?: string;
  /** ISO 3166-1 alpha-2. */
  country?: string;
}

export type EntityType =
  | 'actor'
  | 'campaign'
  | 'technique'
  | 'tactic'
  | 'malware'
  | 'tool'
  | 'report'
  | 'vulnerability'
  | 'mitigation';

/** Something that intelligence speaks of. It is known by `ref`, never by a name or an alias. */
export interface Entity {
  kind: 'entity';
  type: EntityType;
  ref: string;
  name: string;
  aliases?: string[];
  description?: string;
  /** Such as T1566.001, G0007 or a CVE. */
  externalId?: string;
  /** Where an actor is said to come from: ISO 3166-1 alpha-2. */
  country?: string;
  /** The sectors and countries that it is said to aim at. */
  targets?: string[];
  /** Its goals and kinds of activity, in the source's words. */
  motives?: string[];
  /** A technique's tactics, or a tactic's own short name. */
  tactics?: string[];
  links?: string[];
  /** Who published it, or the copyright line that must go with it. */
  credit?: string;
  confidence?: number;
  tlp?: Tlp;
  firstSeen?: string;
  lastSeen?: string;
  /** Of two versions, the later wins. */
  modified?: string;
  /** Deprecated or revoked. A `revoked-by` relation names its successor. */
  retired?: boolean;
}

/** Between the `ref`s of entities or claims, in STIX's words: `uses`, `indicates`, `attributed-to`. */
export interface Relation {
  kind: 'relation';
  type: string;
  from: string;
  to: string;
  tlp?: Tlp;
  revoked?: boolean;
}

/** A public tracker's word that someone was breached, or named on a leak site. */
export interface Notice {
  kind: 'notice';
  type: 'leak' | 'breach';
  ref: string;
  /** The victim, as the notice names them. */
  title: string;
  /** Plain text. */
  description: string;
  domain?: string;
  group?: string;
  /** What was exposed, and of how many accounts. */
  dataClasses?: string[];
  accounts?: number;
  verified?: boolean;
  discoveredAt: string;
}

/** Harmless values, in normal form. It replaces its source's earlier list of the same name. */
export interface KnownGoodList {
  kind: 'warning-list';
  name: string;
  description: string;
  /** Stand for themselves alone. */
  exact: string[];
  /** Domains with their subdomains, and networks with all that lies in them. */
  covering: string[];
  /** Regular expressions, tried in any case on values of these types. */
  patterns?: { types: IndicatorType[]; expressions: string[] };
}

export type IntelRecord = Claim | Entity | Relation | Notice | KnownGoodList;

export type IntelReader = Reader<IntelRecord>;
