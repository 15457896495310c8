import type { OutboundResponse } from '../../../platform/outbound/door';
import { isWebUrl } from '../../../platform/outbound/redirects';
import { scanTags, type Tag } from './html-tags';
import { htmlOf, type Unread } from './page-text';

const MAX_RESOURCES = 500;
const MAX_META_CHARACTERS = 65_536;
const MAX_SRCSET = 20;
// Enough to reach the end of any real host name.
const URL_CHARACTERS_READ = 512;
const MAX_PADDED_URL = 65_536;

/** `active` content can change the page, and `passive` content is only shown in it. */
export type ResourceKind = 'script' | 'active' | 'passive' | 'form';

/** Of an address only the origin is kept, so no finding can quote a path or a query. */
export interface Resource {
  kind: ResourceKind;
  origin: string;
  hasIntegrity: boolean;
  /** Written as `//host/…`, so it is only as safe as the page's own scheme. */
  schemeless: boolean;
}

export interface PageContent {
  policies: string[];
  referrerPolicies: string[];
  generators: string[];
  resources: Resource[];
}

const ADDRESSES = new Map<string, [ResourceKind, ...attributes: string[]]>([
  ['script', ['script', 'src', 'href', 'xlink:href']],
  ['iframe', ['active', 'src']],
  ['frame', ['active', 'src']],
  ['embed', ['active', 'src']],
  ['object', ['active', 'data']],
  ['img', ['passive', 'src', 'srcset']],
  ['source', ['passive', 'src', 'srcset']],
  ['audio', ['passive', 'src']],
  ['video', ['passive', 'src', 'poster']],
  ['form', ['form', 'action']],
]);

function addressesIn({ name, attributes }: Tag): [ResourceKind, ...string[]] | undefined {
  if (name !== 'link') return ADDRESSES.get(name);
  const relation = attributes.get('rel') ?? '';
  if (/\b(stylesheet|preload|modulepreload)\b/i.test(relation)) return ['active', 'href'];
  return /\bicon\b/i.test(relation) ? ['passive', 'href'] : undefined;
}

/** As browsers read an address: blanks around it and line breaks in it do not count. */
const tidy = (address: string): string =>
  address
    .trim()
    .slice(0, MAX_PADDED_URL)
    .replace(/[\t\r\n]/g, '')
    .slice(0, URL_CHARACTERS_READ);

function originOf(address: string, base: string): string | undefined {
  const url = URL.parse(address, base);
  return url && isWebUrl(url) ? url.origin : undefined;
}

class ContentReader {
  readonly metas = {
    policies: [] as string[],
    referrerPolicies: [] as string[],
    generators: [] as string[],
  };
  readonly resources = new Map<string, Resource>();
  private metaCharacters = 0;
  private base: string | undefined;

  constructor(private readonly origin: string) {}

  get overflowed(): boolean {
    return this.resources.size > MAX_RESOURCES || this.metaCharacters > MAX_META_CHARACTERS;
  }

  read(tag: Tag): void {
    if (this.overflowed) return;
    if (tag.name === 'meta') this.readMeta(tag);
    else if (tag.name === 'base') this.readBase(tag);
    else this.readResource(tag);
  }

  private readMeta({ attributes }: Tag): void {
    const content = attributes.get('content');
    const is = (attribute: string, value: string): boolean =>
      attributes.get(attribute)?.trim().toLowerCase() === value;
    if (!content) return;
    if (is('http-equiv', 'content-security-policy')) this.metas.policies.push(content);
    else if (is('name', 'referrer')) this.metas.referrerPolicies.push(content);
    else if (is('name', 'generator')) this.metas.generators.push(content);
    else return;
    this.metaCharacters += content.length;
  }

  private readBase({ attributes }: Tag): void {
    const href = attributes.get('href');
    if (href !== undefined) this.base ??= originOf(tidy(href), this.origin) ?? this.origin;
  }

  private readResource(tag: Tag): void {
    const [kind, ...names] = addressesIn(tag) ?? [];
    if (!kind) return;
    const hasIntegrity = Boolean(tag.attributes.get('integrity')?.trim());
    for (const name of names) {
      const value = tag.attributes.get(name) ?? '';
      const addresses = name === 'srcset' ? value.split(/,\s/, MAX_SRCSET) : [value];
      for (const address of addresses.map(tidy).filter(Boolean)) {
        const origin = originOf(address, this.base ?? this.origin);
        if (!origin) continue;
        // Only a script's origin matters when it is reached over HTTPS.
        if (kind !== 'script' && origin.startsWith('https:')) continue;
        const schemeless = address.startsWith('//');
        const key = [kind, origin, hasIntegrity, schemeless].join();
        this.resources.set(key, { kind, origin, hasIntegrity, schemeless });
      }
    }
  }
}

export async function readPage(page: OutboundResponse): Promise<PageContent | Unread> {
  const html = htmlOf(page);
  if (typeof html !== 'string') return html;
  const reader = new ContentReader(page.url.origin);
  await scanTags(html, (tag) => reader.read(tag));
  if (!reader.overflowed) return { ...reader.metas, resources: [...reader.resources.values()] };
  return {
    reason: 'it names too many origins or policies',
    fix: 'Load from fewer origins, and merge the policies in its meta tags.',
  };
}
