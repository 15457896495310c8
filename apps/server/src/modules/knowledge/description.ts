import type { Entity } from '@parapet/engines';
import type { Description } from './knowledge.entity';

const MAX_NAME_LENGTH = 300;
const MAX_DESCRIPTION_LENGTH = 20_000;
const MAX_LINK_LENGTH = 1000;
const MAX_LISTED = 200;
const HIDDEN_SERVICE = /\.(?:onion|i2p)(?:\.|$)/;

// PostgreSQL takes no NUL, and a cut may leave half a character.
const cut = (text: string, length: number): string =>
  text.slice(0, length).replaceAll(/[\0\p{Cs}]/gu, '');

export const shortName = (name: string): string => cut(name, MAX_NAME_LENGTH);

/** Without the Markdown links, code tags and footnote marks that ATT&CK writes in its prose. */
function readable(prose: string): string {
  return prose
    .replaceAll(/ ?\(Citation: [^()]{0,200}\)|<\/?code>/g, '')
    .replaceAll(/\[([^[\]]{1,200})\]\(https?:[^\s()]{1,500}\)/g, '$1')
    .trim();
}

function isSafeLink(link: string): boolean {
  if (link.length > MAX_LINK_LENGTH || !URL.canParse(link)) return false;
  const { protocol, hostname } = new URL(link);
  return ['http:', 'https:'].includes(protocol) && !HIDDEN_SERVICE.test(hostname);
}

function listed(items: string[] | undefined): string[] | undefined {
  return items?.length ? [...new Set(items)].slice(0, MAX_LISTED) : undefined;
}

/** What is stored of an entity: bounded, with only links that are safe to offer, and no blanks. */
export function descriptionOf({ kind: _kind, ref: _ref, ...said }: Entity): Description {
  const names = (items: string[] | undefined): string[] | undefined =>
    listed(items?.map(shortName));
  const description: Description = {
    ...said,
    name: shortName(said.name),
    description: readable(cut(said.description ?? '', MAX_DESCRIPTION_LENGTH)) || undefined,
    aliases: names(said.aliases?.filter((alias) => alias !== said.name)),
    targets: names(said.targets),
    motives: names(said.motives),
    tactics: names(said.tactics),
    links: listed(said.links?.filter(isSafeLink)),
  };
  return JSON.parse(JSON.stringify(description)) as Description;
}
