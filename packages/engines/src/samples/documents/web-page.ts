import { decodeText } from '../../text/encoding';
import type { Notes, SampleFile } from '../analyser';
import { walkMarkup } from './markup';
import { judgeScript } from './script';
import { quoted, showText } from './showing';

export interface Link {
  text: string;
  target: string;
}

interface WebPage {
  links: Link[];
  scripts: string;
  /** Where a form that asks for a password sends it. */
  passwordTarget: string | undefined;
}

export function readWebPage(html: string): WebPage {
  const page: WebPage = { links: [], scripts: '', passwordTarget: undefined };
  let link: Link | undefined;
  let formTarget: string | undefined;
  let inScript = false;
  walkMarkup(html, 'html', {
    open(name, attributes) {
      const target = attributes.get('href')?.trim();
      if ((name === 'a' || name === 'area') && target) page.links.push({ text: '', target });
      if (name === 'a') link = target ? page.links.at(-1) : undefined;
      if (name === 'script') inScript = true;
      if (name === 'form') formTarget = attributes.get('action')?.trim();
      const asksPassword = name === 'input' && attributes.get('type')?.toLowerCase() === 'password';
      if (asksPassword && /^(?:https?:)?\/\//i.test(formTarget ?? ''))
        page.passwordTarget = formTarget;
    },
    close(name) {
      if (name === 'a') link = undefined;
      if (name === 'form') formTarget = undefined;
      if (name === 'script') [inScript, page.scripts] = [false, `${page.scripts}\n`];
    },
    text(text) {
      if (inScript) page.scripts += text;
      else if (link) link.text += text;
    },
  });
  return page;
}

export function notePasswordForm({ passwordTarget }: WebPage, notes: Notes): void {
  if (!passwordTarget) return;
  notes.reason({
    id: 'page.password-form',
    severity: 'medium',
    message: `It asks for a password and sends it to ${quoted(passwordTarget)}`,
    category: 'phishing',
    techniques: ['T1598.002'],
  });
}

// How programs, archives and compound files start, in Base64.
const PACKED_FILE =
  /["'`]((?:TV[pqor]|UEsDB|0M8R4|UmFyI|N3q8r)[A-Za-z0-9+/]{100,4000000}={0,2})["'`]/g;

function noteSmuggling(scripts: string, notes: Notes): void {
  if (!/createObjectURL|msSave(?:OrOpen)?Blob/.test(scripts)) return;
  const files = Array.from(scripts.matchAll(PACKED_FILE), ([, base64 = '']) => base64);
  for (const [index, base64] of files.entries())
    notes.child({ name: `packed-${index + 1}`, bytes: Buffer.from(base64, 'base64') });
  if (files.length === 0) return;
  notes.reason({
    id: 'page.smuggling',
    severity: 'medium',
    message: 'Its script holds a program or an archive, and can save it as a download.',
    techniques: ['T1027.006'],
  });
}

export function analyseWebPage({ bytes }: SampleFile, notes: Notes): void {
  const page = readWebPage(decodeText(bytes));
  notes.text(page.links.map(({ target }) => target).join('\n'));
  showText(notes, 'page.scripts', 'Scripts', page.scripts);
  judgeScript(page.scripts, notes);
  notePasswordForm(page, notes);
  noteSmuggling(page.scripts, notes);
}
