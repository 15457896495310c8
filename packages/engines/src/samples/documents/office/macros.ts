import type { Notes } from '../../analyser';
import { readCommands, showTraits, type Commands } from '../commands/commands';
import { INTERPRETER } from '../commands/traits';
import { quoted, showTable, showText } from '../showing';
import type { VbaModule } from './vba-project';

const AUTO_RUN =
  /\b(?:Sub|Function)[ \t]{1,99}(Auto_?(?:Open|Close|Exec|Exit|New)|Document_?(?:Open|Close|New|BeforeClose|ContentControlOnEnter)|Workbook_(?:Open|Activate|BeforeClose)|\w{1,60}_(?:Painted|Layout))\b/gi;
const SHELL_STATEMENT = /(?<![\w"])(?<!\b(?:Dim|Set|As) )Shell\$?(?: ?\(| +["\w])/i;
const SAVES = /SaveToFile|URLDownloadToFile/i;
const PROGRAM_IN_TEMP = /\b(?:TE?MP|APPDATA|PUBLIC)\b[^\n]{0,80}?\.(?:exe|scr|hta)"/i;
const PROGRAM_NAME = /\.(?:exe|dll|scr|hta|vbs)"/i;

/** Without remarks, and the libraries that declarations name: neither is something it does. */
const deedsOf = (source: string): string =>
  source.replace(/\bLib "[^"\n]*"|"[^"\n]*"|'[^\n]*|^[ \t]{0,99}Rem [^\n]*/gim, (piece) =>
    piece.startsWith('"') ? piece : '',
  );

/** What no office task needs. Fetching rates and opening a folder, even on opening, is not here. */
function hostileDeed({ plain, traits, encoded, runsDownload }: Commands): string | undefined {
  if (runsDownload) return 'downloads code and runs it';
  if (encoded) return 'runs encoded PowerShell';
  const savesProgram = traits.savesProgram ?? (SAVES.test(plain) && PROGRAM_IN_TEMP.test(plain));
  if (traits.downloads && savesProgram && (traits.starts ?? SHELL_STATEMENT.test(plain)))
    return 'downloads a program and starts it';
  if (traits.injects && /\bCreate(?:Remote)?Thread\b/i.test(plain))
    return 'puts code in memory and starts it';
  return undefined;
}

function doubtfulDeed({ plain, traits }: Commands, runsItself: boolean): string | undefined {
  const starts = traits.starts !== undefined || SHELL_STATEMENT.test(plain);
  if (traits.downloads && SAVES.test(plain) && PROGRAM_NAME.test(plain))
    return 'saves a download and names a program';
  if (!runsItself || !starts) return undefined;
  const interpreter = INTERPRETER.exec(plain)?.[0];
  return interpreter ? `can start ${interpreter}` : 'can start other programs';
}

export function noteVba(modules: VbaModule[], notes: Notes): void {
  const written = modules
    .map(({ name, source }) => ({
      name,
      source: source.replace(/\r\n?/g, '\n').replace(/^Attribute VB_.*\n?/gm, ''),
    }))
    .filter(({ source }) => source.trim())
    .map((module) => {
      const code = deedsOf(module.source);
      return { ...module, code, autoRun: Array.from(code.matchAll(AUTO_RUN), ([, name]) => name) };
    });
  if (written.length === 0) return;
  showTable(
    notes,
    'office.modules',
    'Macro modules',
    ['Module', 'Lines', 'Runs by itself'],
    written.map(({ name, source, autoRun }) => [
      name,
      source.trimEnd().split('\n').length,
      autoRun.join(', ') || null,
    ]),
  );
  const listing = written.map(({ name, source }) => `' ${name}\n${source}`).join('\n');
  showText(notes, 'office.macros', 'Macro source', listing);

  const commands = readCommands(written.map(({ code }) => code).join('\n'), notes);
  const shell = SHELL_STATEMENT.test(commands.plain) && { starts: 'Shell' };
  showTraits(notes, { ...shell, ...commands.traits });
  const [trigger] = written.flatMap(({ autoRun }) => autoRun);
  const hostile = hostileDeed(commands);
  const deed = hostile ?? doubtfulDeed(commands, trigger !== undefined);
  const deeds = [trigger && `runs by itself (${trigger})`, deed].filter(Boolean).join(' and ');
  notes.reason({
    id: 'office.macro',
    severity: hostile && trigger ? 'high' : deed ? 'medium' : 'low',
    message: deeds ? `A macro ${deeds}.` : 'It has macros, and none runs by itself.',
    category: hostile && commands.traits.downloads ? 'downloader' : null,
    techniques: deed ? ['T1059.005', 'T1204.002'] : [],
  });
}

export interface MacroSheets {
  names: string[];
  isHidden: boolean;
  runsItself: boolean;
  /** Undefined in the binary formats, whose formulas are not decoded. */
  formulas: string[] | undefined;
}

export function noteMacroSheets(sheets: MacroSheets, notes: Notes): void {
  if (sheets.names.length === 0) return;
  if (!sheets.formulas)
    notes.stoppedShort('partial', 'Excel 4 formulas in a binary workbook are not decoded.');
  const formulas = sheets.formulas?.join('\n') ?? '';
  showText(notes, 'office.formulas', 'Excel 4 macros', formulas);
  const commands = readCommands(formulas, notes);
  const callsOut = /\b(?:EXEC|CALL|REGISTER)\(/i.test(commands.plain);
  const isHostile = callsOut && (commands.traits.downloads ?? commands.encoded) !== undefined;
  const deeds = [
    sheets.isHidden && 'is hidden',
    sheets.runsItself && 'runs by itself',
    callsOut && 'calls other programs',
  ].filter(Boolean);
  const subject = `An Excel 4 macro sheet (${quoted(sheets.names.join(', '))})`;
  notes.reason({
    id: 'office.macro-sheet',
    severity: isHostile && sheets.runsItself ? 'high' : deeds.length > 0 ? 'medium' : 'low',
    message: `${subject} ${deeds.join(' and ') || 'is present'}.`,
    techniques: deeds.length > 0 ? ['T1204.002'] : [],
  });
}
