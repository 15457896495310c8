import { walkMarkup } from '../markup';
import type { PdfObjects } from './objects';
import { dictionariesIn, listOf, type Dictionary, type Value } from './syntax';

const WITH_TARGET = new Set(['URI', 'Launch', 'GoToR', 'GoToE', 'SubmitForm', 'ImportData']);

export interface Action {
  kind: string;
  /** It runs as the document or a page opens. */
  onOpening: boolean;
  /** An address, a command line or a script. */
  content: string;
}

export function fileNameOf(pdf: PdfObjects, file: Value | undefined): string {
  return pdf.text(pdf.get(file, 'UF') ?? pdf.get(file, 'F') ?? file);
}

function contentOf(pdf: PdfObjects, kind: string, action: Dictionary): string {
  if (kind === 'JavaScript') return pdf.text(action.get('JS'));
  if (kind === 'URI') return pdf.text(action.get('URI'));
  const windows = pdf.get(action, 'Win');
  const file = fileNameOf(pdf, pdf.get(windows, 'F') ?? action.get('F'));
  const program = kind === 'Launch' && file.includes(' ') ? `"${file}"` : file;
  return `${program} ${pdf.text(pdf.get(windows, 'P'))}`.trim();
}

function openingActions(pdf: PdfObjects, dictionaries: Dictionary[]): Set<Value | undefined> {
  const found = new Set<Value | undefined>();
  for (const dictionary of dictionaries) {
    const events = pdf.get(dictionary, 'AA');
    found.add(pdf.get(dictionary, 'OpenAction'));
    for (const event of ['O', 'PO', 'PV']) found.add(pdf.get(events, event));
  }
  for (const action of found) {
    if (Array.isArray(action)) for (const next of action) found.add(pdf.resolve(next));
    else found.add(pdf.get(action, 'Next'));
  }
  return found;
}

function formScripts(pdf: PdfObjects, form: Value | undefined): Action[] {
  const packets = pdf.resolve(form);
  const xml = listOf(Array.isArray(packets) ? packets.filter((_, at) => at % 2) : form)
    .map((packet) => pdf.text(packet))
    .join('');
  let [content, inScript] = ['', false];
  walkMarkup(xml, 'xml', {
    open: (name) => (inScript = name === 'script'),
    close: () => ([content, inScript] = [inScript ? `${content}\n` : content, false]),
    text: (text) => inScript && (content += text),
  });
  return content.trim() ? [{ kind: 'JavaScript', onOpening: false, content }] : [];
}

export const dictionariesOf = (pdf: PdfObjects): Dictionary[] =>
  pdf.all.flatMap(({ value }) => [...dictionariesIn(value)]);

export function actionsOf(pdf: PdfObjects, dictionaries: Dictionary[]): Action[] {
  const opening = openingActions(pdf, dictionaries);
  return dictionaries.flatMap((dictionary) => {
    const scripts = dictionary.has('XFA') ? formScripts(pdf, dictionary.get('XFA')) : [];
    const kind = dictionary.has('JS') ? 'JavaScript' : pdf.get(dictionary, 'S');
    if (typeof kind !== 'string' || !(dictionary.has('JS') || WITH_TARGET.has(kind)))
      return scripts;
    const content = contentOf(pdf, kind, dictionary);
    return [...scripts, { kind, onOpening: opening.has(dictionary), content }];
  });
}
