import { Injectable } from '@nestjs/common';
import type { Coverage } from '@parapet/core';
import type { Scope } from '../../platform/database/scope';
import type { Atlas } from './atlas';
import { techniquesOf } from './profile';
import { current, distinct, type Thing } from './thing';

/** The ATT&CK ids, such as T1059.001, that a detector's enabled rules name. */
export type CoveredTechniques = (scope: Scope) => Promise<Iterable<string>>;

/** Measures how much of what actors do the detectors look for. */
@Injectable()
export class TechniqueCoverage {
  private readonly detectors: CoveredTechniques[] = [];

  register(detector: CoveredTechniques): void {
    this.detectors.push(detector);
  }

  /** A rule for a sub-technique counts for its parent too, and one for a revoked id for its successor. */
  async of(scope: Scope, atlas: Atlas, actors: readonly Thing[]): Promise<Coverage> {
    const used = distinct(actors.flatMap(techniquesOf));
    const lists = await Promise.all(this.detectors.map((detector) => detector(scope)));
    const named = distinct(lists.flatMap((ids) => [...ids]));
    const unmeasured = { percent: null, covered: null, techniques: used.length };
    if (named.length === 0) return { ...unmeasured, reason: 'No enabled rule names a technique' };
    if (used.length === 0) return { ...unmeasured, reason: 'No source names their techniques' };

    const successors = named.flatMap((id) => atlas.identified(id).map(current));
    const ids = [...named, ...successors.flatMap(({ externalId }) => externalId ?? [])];
    const watched = new Set(
      ids.flatMap((id) => [id, id.replace(/\.\d+$/, '')]).flatMap((id) => atlas.identified(id)),
    );
    const covered = used.filter((technique) => watched.has(technique)).length;
    const percent = (100 * covered) / used.length;
    return { percent, covered, techniques: used.length, reason: null };
  }
}
