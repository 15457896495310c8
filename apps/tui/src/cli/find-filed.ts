import { fieldIs, type ListEndpoint } from '@parapet/core';
import type { Context } from './context';
import { CommandError } from './exit';

interface Filed {
  id: string;
  fileName: string;
  sha256: string | null;
}

/** The record with this id, or else the newest of the file with this SHA-256 or name. */
export async function findFiled<Item extends Filed>(
  { client, output }: Context,
  endpoint: ListEndpoint<Item>,
  noun: string,
  given: string,
): Promise<Item> {
  const hash = given.toLowerCase();
  const q = [fieldIs('id', given), fieldIs('sha256', hash), fieldIs('fileName', given)];
  const found = (await client.all(endpoint, { query: { q: q.join(' or ') } })).filter(
    ({ id, sha256, fileName }) => id === given || sha256 === hash || fileName === given,
  );
  const [newest] = found;
  if (!newest) throw new CommandError(`There is no "${given}" in \`parapet ${noun} list\``);
  if (found.length > 1) output.note(`This is the newest of ${found.length}: ${newest.id}`);
  return newest;
}
