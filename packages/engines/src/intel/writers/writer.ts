import { createHash } from 'node:crypto';
import type { IndicatorStatus, IndicatorType, Tlp } from '@parapet/core';

/** An indicator, as far as the audience of an export may know it. */
export interface Disclosed {
  type: IndicatorType;
  ioc: string;
  status: IndicatorStatus;
  malicious: boolean;
  confidence: number;
  tlp: Tlp | null;
  tags: string[];
  sources: string[];
  note: string;
  group: string | null;
  firstSeen: string;
  lastSeen: string;
  expiresAt: string | null;
  /** When the publisher first had it. */
  createdAt: string;
}

export interface Publication {
  publisher: { id: string; name: string; createdAt: string };
  now: string;
}

export interface IndicatorWriter {
  mediaType: string;
  extension: string;
  /** A piece of the file for each page, so that no more than a page is ever held. */
  write(pages: AsyncIterable<Disclosed[]>, publication: Publication): AsyncGenerator<string>;
}

/** The same in every export. It has the shape of version 4, which STIX asks for. */
export function stableUuid(...parts: string[]): string {
  const hex = createHash('sha256').update(parts.join('\0')).digest('hex');
  return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5');
}

export function describe({ note, sources }: Disclosed): string {
  return [note, `Listed by ${sources.join(', ')}`].filter(Boolean).join('. ');
}
