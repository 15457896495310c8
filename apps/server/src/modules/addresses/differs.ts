import { isDeepStrictEqual } from 'node:util';

export function differs<Row extends object>(row: Row, changes: Partial<Row>): boolean {
  return !isDeepStrictEqual({ ...row }, { ...row, ...changes });
}
