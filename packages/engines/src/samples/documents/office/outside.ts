import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';
import type { Notes } from '../../analyser';
import { judgeCarriedCommand } from '../commands/commands';
import { startsInterpreter } from '../commands/traits';
import { quoted, showTable } from '../showing';

/** Something outside the document that it refers to. */
export interface Reference {
  /** As Office names relationships, such as `attachedTemplate`; or `DDE`. */
  kind: string;
  target: string;
}

const LOADED_ON_OPENING: Record<string, string> = {
  attachedtemplate: 'its template',
  oleobject: 'an object',
  frame: 'a frame',
  subdocument: 'a part of itself',
};
const HANDLER = /^(?:mhtml|ms-msdt|search-ms|script|javascript|vbscript):/i;
const OWN_HOST = /^[^.:]*$|\.(?:local|lan|corp|internal|intranet|home\.arpa|sharepoint\.com)$/;

/** Firms keep templates on their file servers and in SharePoint. */
function isOnInternet(target: string): boolean {
  const address = target
    .replaceAll('\\', '/')
    .replace(/^(?:file:\/{4,}|file:\/\/(?!\/)|\/\/)([^/@]*)[^/]*/i, 'http://$1');
  if (!/^(?:https?|ftp):/i.test(address) || !URL.canParse(address)) return false;
  const host = new URL(address).hostname.replace(/^\[|\]$/g, '');
  if (!isIP(host)) return !OWN_HOST.test(host);
  return !['private', 'uniqueLocal', 'linkLocal'].includes(ipaddr.process(host).range());
}

/** What the instruction of a Word field refers to. */
export function fieldReferences(instruction: string): Reference[] {
  // QUOTE spells a word in character codes, for an outer field to use.
  const field = instruction.replace(/\bQUOTE((?: {1,9}\d{2,3}){2,2000})/gi, (_, codes: string) =>
    String.fromCharCode(...codes.trim().split(/ +/).map(Number)),
  );
  const [start, name = ''] = /^\s*(DDEAUTO|DDE|INCLUDE\w+|HYPERLINK)\b/i.exec(field) ?? [];
  if (!start) return [];
  const rest = field.slice(start.length).trim();
  if (/^DDE/i.test(name)) return [{ kind: 'DDE', target: rest }];
  const target = /^"([^"]+)|^([^\\\s]\S*)/.exec(rest);
  return target ? [{ kind: name.toLowerCase(), target: target[1] ?? target[2] ?? '' }] : [];
}

function noteDde(links: string[], notes: Notes): void {
  const command = links.find(startsInterpreter);
  const [first] = links;
  if (first === undefined) return;
  // Price feeds, and links between Office's own programs, use DDE in good faith.
  const program = links.find((link) => /\.(?:exe|bat|scr)\b/i.test(link));
  notes.reason({
    id: 'office.dde',
    severity: command ? 'high' : program ? 'medium' : 'low',
    message: `A DDE link ${command ? 'runs a command' : 'calls another program'}: ${quoted(command ?? program ?? first)}`,
    techniques: ['T1559.002'],
  });
  judgeCarriedCommand('A DDE link', links.join('\n'), notes);
}

export function noteReferences(all: Reference[], notes: Notes): void {
  const references = [...new Map(all.map((one) => [`${one.kind} ${one.target}`, one])).values()];
  const rows = references.map(({ kind, target }) => [kind, target]);
  showTable(notes, 'office.references', 'Outside references', ['Kind', 'Target'], rows);
  notes.text(references.map(({ target }) => target).join('\n'));
  noteDde(
    references.filter(({ kind }) => kind === 'DDE').map(({ target }) => target),
    notes,
  );
  for (const [loadedKind, what] of Object.entries(LOADED_ON_OPENING)) {
    const targets = references
      .filter(({ kind }) => kind.toLowerCase() === loadedKind)
      .map(({ target }) => target.trim());
    const handled = targets.find((target) => HANDLER.test(target));
    const target = handled ?? targets.find(isOnInternet);
    if (!target) continue;
    notes.reason({
      id: loadedKind === 'attachedtemplate' ? 'office.remote-template' : 'office.remote-object',
      severity: handled ? 'high' : 'medium',
      message: `On opening, it loads ${what} from ${quoted(target)}`,
      techniques: ['T1221'],
    });
  }
}
