import { Like, Not, Raw, type FindOptionsWhere } from 'typeorm';
import type { Records } from '../../../platform/database/database';
import type { Scope } from '../../../platform/database/scope';
import { SightingRow, type IndicatorRow } from '../indicator.entity';
import { visibleIn } from './versions';

/** The rows of a version, less the shared ones that the reader's organisation has its own for. */
export function listedFor(
  { organisationId }: Scope,
  version: number,
): FindOptionsWhere<IndicatorRow> {
  return {
    ...visibleIn(version),
    ...(organisationId && { shadowedBy: Not(Like(`%${organisationId}%`)) }),
  };
}

export function sightedIn(records: Records): FindOptionsWhere<IndicatorRow> {
  const sightings = records.of(SightingRow).query().select('row.ioc');
  // Its parameters would take the names of the outer query's.
  const rename = (text: string): string => text.replaceAll('orm_param_', 'sighted_');
  const sql = rename(sightings.getQuery());
  const parameters = Object.entries<unknown>(sightings.getParameters()).map(([name, value]) => [
    rename(name),
    value,
  ]);
  return {
    ioc: Raw(
      (column) => `${column} IN (${sql})`,
      Object.fromEntries(parameters) as Record<string, unknown>,
    ),
  };
}
