/** Why a query makes no sense, and where: `position` counts characters from 0. */
export class QueryError extends Error {
  override readonly name = 'QueryError';

  constructor(
    message: string,
    readonly position: number,
  ) {
    super(message);
  }
}
