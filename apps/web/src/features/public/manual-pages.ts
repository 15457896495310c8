// Bundled when the console is built, so the manual needs neither a network nor the repository.
const TEXTS = import.meta.glob<string>(['../../../../../README.md', '../../../../../docs/*.md'], {
  query: '?raw',
  import: 'default',
  eager: true,
});
const IMAGES = import.meta.glob<string>('../../../../../docs/images/*', {
  query: '?url',
  import: 'default',
  eager: true,
});

export interface ManualPage {
  /** From the root of the repository, such as `/docs/faq.md`. */
  file: string;
  path: string;
  title: string;
  text: string;
}

const fromRoot = (relative: string): string => relative.replace(/^(\.\.\/)+/, '/');

function toPage([relative, text]: [string, string]): ManualPage {
  const file = fromRoot(relative);
  if (file === '/README.md') return { file, path: '/manual', title: 'Overview', text };
  const path = file.replace('/docs/', '/manual/').replace(/\.md$/, '');
  return { file, path, title: /^# (.+)/.exec(text)?.[1] ?? path, text };
}

export const MANUAL_PAGES = Object.entries(TEXTS)
  .map(toPage)
  .toSorted((a, b) => a.path.localeCompare(b.path));

const SERVED_AT = new Map([
  ...MANUAL_PAGES.map(({ file, path }) => [file, path] as const),
  ...Object.entries(IMAGES).map(([relative, url]) => [fromRoot(relative), url] as const),
]);

/** Where a page's link leads in the console. One to a file that is not in the manual leads nowhere. */
export function resolveManualLink(from: ManualPage, link: string): string {
  if (URL.canParse(link)) return link;
  const { pathname, hash } = new URL(link, `file://${from.file}`);
  const served = SERVED_AT.get(pathname);
  return served ? served + hash : '';
}
