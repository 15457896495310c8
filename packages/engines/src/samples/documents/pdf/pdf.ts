import { DamagedFile } from '../../../text/read-report';
import type { Notes, SampleFile } from '../../analyser';
import { judgeCarriedCommand } from '../commands/commands';
import { RUNNABLE_NAME, startsInterpreter } from '../commands/traits';
import { noteEmbeddedFile } from '../office/embedded';
import { quoted, showFacts, showTable, showText } from '../showing';
import { actionsOf, dictionariesOf, fileNameOf, type Action } from './actions';
import { PdfObjects } from './objects';
import { Ref, type Dictionary } from './syntax';

// Tickets and labels open the print dialogue by themselves.
const ONLY_PRINTS = /^\s*(?:this\.)?print\([^()]*\)[;\s]*$/;
const OPENS_ATTACHMENT = /exportDataObject[^;]{0,200}?nLaunch["']?\s{0,9}:\s{0,9}[12]/;
const DISGUISED =
  /\beval\s{0,9}\(\s{0,9}(?:unescape|atob|String\.fromCharCode)|(?:%u[\da-f]{4}){16}/i;

function noteScripts(scripts: Action[], carriesProgram: boolean, notes: Notes): void {
  if (scripts.length === 0) return;
  const code = [...new Set(scripts.map(({ content }) => content))].join('\n\n');
  showText(notes, 'pdf.scripts', 'JavaScript', code);
  const opensAttachment = OPENS_ATTACHMENT.test(code);
  const deeds = [
    scripts.some(({ onOpening, content }) => onOpening && !ONLY_PRINTS.test(content)) &&
      'runs on opening',
    opensAttachment && `opens an attached ${carriesProgram ? 'program' : 'file'}`,
    DISGUISED.test(code) && 'is encoded',
  ].filter(Boolean);
  notes.reason({
    id: 'pdf.javascript',
    severity: opensAttachment && carriesProgram ? 'high' : deeds.length > 0 ? 'medium' : 'low',
    message:
      deeds.length > 0
        ? `It has JavaScript that ${deeds.join(' and ')}.`
        : 'It has JavaScript, as many forms do.',
    techniques: deeds.length > 0 ? ['T1059.007'] : [],
  });
}

function noteTargets(actions: Action[], notes: Notes): void {
  const launches = actions.filter(({ kind }) => kind === 'Launch');
  const command = launches.find(({ content }) => startsInterpreter(content));
  const program =
    command ??
    launches.find(({ content }) => content.split(/[" ]/).some((word) => RUNNABLE_NAME.test(word)));
  const launch = program ?? launches[0];
  if (launch)
    notes.reason({
      id: 'pdf.launch',
      severity: command?.onOpening ? 'high' : program || launch.onOpening ? 'medium' : 'low',
      message: `It starts ${quoted(launch.content) || 'a file'}${launch.onOpening ? ' on opening' : ' on a click'}.`,
      techniques: ['T1204.002'],
    });
  judgeCarriedCommand('A launch action', launches.map(({ content }) => content).join('\n'), notes);
  const call = actions.find(
    ({ onOpening, content }) => onOpening && /^(?:https?:|\\\\|\/\/)/i.test(content),
  );
  if (call)
    notes.reason({
      id: 'pdf.calls-out',
      severity: 'medium',
      message: `On opening, it goes to ${quoted(call.content)}`,
      techniques: ['T1204.001'],
    });
}

function attachmentsOf(pdf: PdfObjects, dictionaries: Dictionary[]): SampleFile[] {
  const names = new Map<number, string>();
  for (const { id, value } of pdf.all)
    if (pdf.get(value, 'Type') === 'EmbeddedFile') names.set(id, 'attachment');
  for (const dictionary of dictionaries) {
    const streams = pdf.get(dictionary, 'EF');
    for (const stream of streams instanceof Map ? streams.values() : [])
      if (stream instanceof Ref) names.set(stream.id, fileNameOf(pdf, dictionary) || 'attachment');
  }
  return [...names].flatMap(([id, name]) => {
    const bytes = pdf.bytes(new Ref(id));
    return bytes?.length ? [{ name, bytes }] : [];
  });
}

export function analysePdf({ bytes }: SampleFile, notes: Notes): void {
  const pdf = new PdfObjects(bytes, notes);
  if (pdf.all.length === 0) throw new DamagedFile('The PDF has no objects.');
  if (pdf.encryption === 'locked') notes.stoppedShort('blocked', 'The PDF needs a password.');
  else if (!bytes.includes('%%EOF')) notes.stoppedShort('partial', 'The PDF is cut short.');
  const about = (key: string): string => pdf.text(pdf.get(pdf.trailer.get('Info'), key));
  const pages = pdf.get(pdf.get(pdf.trailer.get('Root'), 'Pages'), 'Count');
  showFacts(notes, 'pdf.properties', 'Document', {
    Version: /%PDF-(\d\.\d)/.exec(bytes.toString('latin1', 0, 1024))?.[1],
    Pages: typeof pages === 'number' ? pages : undefined,
    Objects: pdf.all.length,
    Title: about('Title'),
    Author: about('Author'),
    Program: about('Producer'),
    Encryption: { none: '', opened: 'Opens with no password', locked: 'Needs a password' }[
      pdf.encryption
    ],
  });
  const dictionaries = dictionariesOf(pdf);
  const actions = actionsOf(pdf, dictionaries);
  const rows = actions
    .toSorted((a, b) => Number(a.kind === 'URI') - Number(b.kind === 'URI'))
    .map(({ kind, onOpening, content }) => [kind, onOpening, content]);
  showTable(notes, 'pdf.actions', 'Actions', ['Kind', 'On opening', 'Content'], rows);
  const attachments = attachmentsOf(pdf, dictionaries);
  for (const file of attachments) noteEmbeddedFile(file, notes);
  const targeted = actions.filter(({ kind }) => kind !== 'JavaScript');
  notes.text(targeted.map(({ content }) => content).join('\n'));
  noteTargets(targeted, notes);
  noteScripts(
    actions.filter(({ kind, content }) => kind === 'JavaScript' && content),
    attachments.some(({ name }) => RUNNABLE_NAME.test(name)),
    notes,
  );
}
