import { decodeText } from '../../text/encoding';
import type { Notes, SampleFile } from '../analyser';
import { readCommands, showTraits, type Commands } from './commands/commands';
import { quoted } from './showing';

function noteEncoded({ encoded }: Commands, notes: Notes): void {
  if (!encoded) return;
  notes.reason({
    id: 'script.encoded',
    severity: 'medium',
    message: `It holds an encoded PowerShell command: ${quoted(encoded)}`,
    techniques: ['T1059.001', 'T1027.010'],
  });
}

export function judgeScript(code: string, notes: Notes): Commands {
  const commands = readCommands(code, notes);
  const { traits, hidesDownload, runsDownload } = commands;
  showTraits(notes, traits);
  noteEncoded(commands, notes);
  if (runsDownload)
    notes.reason({
      id: 'script.runs-download',
      severity: hidesDownload ? 'high' : 'medium',
      message: hidesDownload
        ? 'An encoded part of the script downloads code and runs it.'
        : 'The script downloads code and runs it, as some installers also do.',
      category: 'downloader',
      techniques: ['T1105', 'T1059'],
    });
  return commands;
}

export function analyseScript({ bytes }: SampleFile, notes: Notes): void {
  const code = decodeText(bytes);
  if (/#@~\^[\w+/]{6}==/.test(code))
    notes.stoppedShort('blocked', "It is encoded with Microsoft's Script Encoder.");
  judgeScript(code, notes);
}

/** A log or a report may quote any command, so plain text is never more than suspicious. */
export function analyseText({ bytes }: SampleFile, notes: Notes): void {
  const text = decodeText(bytes);
  if (/powershell|pwsh|FromBase64String/i.test(text.replace(/[`^]/g, '')))
    noteEncoded(readCommands(text, notes), notes);
}
