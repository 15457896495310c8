const anyOf = (...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join('|'), 'i');

/** Windows' own programs that run whatever they are handed. */
export const INTERPRETER =
  /\b(?:powershell|pwsh|mshta|wscript(?!\.(?!exe))|cscript|rundll32|regsvr32|certutil|bitsadmin|msiexec|forfiles|wmic|cmd(?=\.exe|["' ]{0,3}\/[a-z]|["']?$)|comspec)\b/i;

/** Whether a command line's program is one, and not just a word of a file's name or folder. */
export function startsInterpreter(command: string): boolean {
  const [, inQuotes, bare = ''] = /^\s*(?:"([^"]*)"|(\S+))/.exec(command) ?? [];
  const program = (inQuotes ?? bare).split(/[\\/]/).at(-1) ?? '';
  return /^[\w%]+(?:\.exe)?(?: [-/]|$)/i.test(program) && INTERPRETER.test(program);
}

/** Names that Windows runs on a double click. */
export const RUNNABLE_NAME =
  /\.(?:exe|scr|pif|com|cpl|msi|bat|cmd|hta|js|jse|vbs|vbe|wsf|ps1|lnk|jar|xll|chm)[. ]{0,9}$/i;

// Hands an address to a program that runs what it finds there.
const RUNS_REMOTE = /\b(?:mshta|regsvr32|rundll32)\b[^\n]{0,100}?https?:\/\//;

const TRAITS = {
  downloads: anyOf(
    /\bDownload(?:String|File|Data)\b|URLDownloadToFile|Start-BitsTransfer/,
    /\bInvoke-(?:WebRequest|RestMethod)\b|\b(?:iwr|irm) /,
    /XMLHTTP(?!Request)|WinHttpRequest|\bcurl(?:\.exe)? [^\n]{0,200}?https?:/,
    /\bcertutil\b[^\n]{0,80}?[-/]urlcache|\bbitsadmin\b[^\n]{0,80}?\/transfer/,
    RUNS_REMOTE,
  ),
  evaluates: anyOf(
    /\bInvoke-Expression\b|\|\s{0,9}iex\b|\biex\s{0,9}[($]|\bExecuteGlobal\b/,
    /scriptblock\]::Create|Assembly\]::Load\(/,
    RUNS_REMOTE,
  ),
  starts: anyOf(
    /\b(?:WScript\.Shell|Shell\.Application|ShellExecute\w{0,3}|Start-Process|Win32_Process)\b/,
    /\b(?:WinExec|CreateProcess[AW]?|MacScript)\b|(?:&|\bcmd \/c) {0,3}start /,
  ),
  savesProgram: anyOf(
    /(?:SaveToFile|DownloadFile|URLDownloadToFile\w?|-OutFile|urlcache| -o )[^\n]{0,300}?\.(?:exe|dll|scr|hta|vbs|ps1|bat)\b/,
  ),
  hides: anyOf(/\s[-/]w(?:i[a-z]{0,9})?\s{1,9}["']?(?:h(?:i[a-z]{0,4})?|1)\b/),
  injects: anyOf(/\b(?:VirtualAlloc(?:Ex)?|WriteProcessMemory|CreateRemoteThread)\b/),
};

export type Trait = keyof typeof TRAITS;

export const TRAIT_NAMES: Record<Trait, string> = {
  downloads: 'Downloads',
  evaluates: 'Runs text as code',
  starts: 'Starts programs',
  savesProgram: 'Saves a program',
  hides: 'Hides its window',
  injects: 'Allocates or writes memory for code',
};

/** Each trait of some code, with the words that show it. */
export type Traits = Partial<Record<Trait, string>>;

export function traitsOf(code: string): Traits {
  return Object.fromEntries(
    Object.entries(TRAITS).flatMap(([trait, pattern]) => {
      const words = pattern.exec(code)?.[0];
      return words ? [[trait, words]] : [];
    }),
  );
}

/** Undoes the cheap ways to split a word: escapes, character codes and joined strings. */
export function plainCode(code: string): string {
  return code
    .replace(/ _\r?\n[ \t]*/g, ' ')
    .replace(/(?<=[\w-])[`^](?=[\w-])/g, '')
    .replace(/\bChr[WB]?\$?\((\d{2,3})\)|\[char\](\d{2,3})\b/gi, (all, basic, shell) => {
      const character = String.fromCharCode(Number(basic ?? shell));
      return character === '"' ? all : `"${character}"`;
    })
    .replace(/["'] {0,9}[&+] {0,9}["']/g, '');
}
