import type { Notes } from './analyser';
import type { FileType } from './file-type';

const TEXT = ['text', 'script', 'html', 'eml'];

/** The types that each ending may honestly have. */
const HONEST: [extensions: RegExp, types: string[]][] = [
  [/^(?:exe|dll|scr|cpl|ocx|efi)$/, ['pe']],
  [/^pdf$/, ['pdf']],
  // An encrypted document of the newer kind is an OLE file.
  [/^(?:doc|dot|xls|xlt|ppt|pps)[xm]$|^xlsb$/, ['ooxml', 'ole']],
  [/^(?:doc|dot|xls|ppt|pps|msi)$/, ['ole']],
  [/^rtf$/, ['rtf']],
  [/^(?:png|jpe?g|gif|webp)$/, ['image']],
  [/^(?:bmp|mp[34]|wav|avi|mov)$/, ['data', 'image']],
  [/^(?:txt|csv|log|json|xml|md|html?|svg)$/, TEXT],
  [/^(?:zip|jar|apk|od[tsp])$/, ['zip', 'ooxml']],
  [/^t?gz$/, ['gzip']],
  [/^7z$/, ['7z']],
  [/^rar$/, ['rar']],
  [/^lnk$/, ['lnk']],
  [/^eml$/, ['eml', 'text']],
];
const RUNNABLE = new Set(['pe', 'elf', 'macho', 'lnk']);
const DOUBLE_ENDING =
  /\.(?:pdf|docx?|xlsx?|pptx?|rtf|txt|jpe?g|png|gif|mp[34])[\s_]*\.(?:exe|scr|com|pif|bat|cmd|lnk|hta|jse?|vb[se]|wsf|ps1|msi)$/i;
const DIRECTION_OVERRIDE = /[\u202d\u202e]/;
const MASQUERADE = { category: 'masquerading', severity: 'medium' } as const;

/** In lower case. Windows ignores dots and spaces at the end of a name. */
export function extensionOf(name: string): string {
  return /\.([a-z\d]{1,10})[. ]{0,255}$/i.exec(name)?.[1]?.toLowerCase() ?? '';
}

/** The tricks that need no look at the content. */
export function checkEnding(name: string, notes: Notes): void {
  if (DIRECTION_OVERRIDE.test(name)) {
    const message = 'The name holds a character that shows its ending backwards';
    notes.reason({ ...MASQUERADE, id: 'name.reversed', message, techniques: ['T1036.002'] });
  }
  const double = DOUBLE_ENDING.exec(name)?.[0].replace(/[\s_]+/, '');
  if (double) {
    const message = `A file that ends in ${double} looks like a document, and runs when opened`;
    notes.reason({ ...MASQUERADE, id: 'name.double-ending', message, techniques: ['T1036.007'] });
  }
}

export function checkName(name: string, { type, typeName }: FileType, notes: Notes): void {
  checkEnding(name, notes);
  const extension = extensionOf(name);
  const honest = HONEST.find(([extensions]) => extensions.test(extension))?.[1];
  if (!honest || honest.includes(type) || type === 'empty') return;
  const message = `The name ends in .${extension}, but the content is of another type: ${typeName}`;
  // A program under another program's ending, as Linux's `.exe` tools are, fools nobody.
  const hidesProgram = RUNNABLE.has(type) && !honest.includes('pe');
  notes.reason({
    id: 'name.mismatch',
    message,
    ...(hidesProgram ? { ...MASQUERADE, techniques: ['T1036.008'] } : { severity: 'low' }),
  });
}
