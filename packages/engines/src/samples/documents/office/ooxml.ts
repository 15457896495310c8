import { unzipSync } from 'fflate';
import { decodeText } from '../../../text/encoding';
import { DamagedFile } from '../../../text/read-report';
import type { Notes, SampleFile } from '../../analyser';
import { RUNNABLE_NAME } from '../commands/traits';
import { walkMarkup, type Attributes } from '../markup';
import { Allowance, PastLimit, readPart } from '../reading';
import { quoted, showFacts } from '../showing';
import { isCompoundFile, readCompoundFile } from './compound-file';
import { noteEmbeddedFile } from './embedded';
import { noteMacroSheets, noteVba, type MacroSheets } from './macros';
import { fieldReferences, noteReferences, type Reference } from './outside';
import { vbaModulesIn, vbaProjectsIn, type VbaModule } from './vba-project';

const MAX_PARTS = 10_000;
const PROPERTIES = new Map([
  ['title', 'Title'],
  ['creator', 'Author'],
  ['lastmodifiedby', 'Saved by'],
  ['created', 'Created'],
  ['modified', 'Modified'],
  ['application', 'Program'],
]);
// Parts can have any name, so they are chosen by content. Most of a large workbook has none of these.
const WORTH_PARSING = /Relationship|instrText|fldSimple|ddeLink|macrosheet|workbook|Properties/;
const CARRIED_NAME = /(?:^|\/)embeddings\/|\.(?:mht|html?)$/i;
const CARRIED_CONTENT = /^(?:MZ|PK|.ELF|%PDF|\{\\rt)/;

const isCarried = ({ name, bytes }: SampleFile): boolean =>
  CARRIED_NAME.test(name) ||
  RUNNABLE_NAME.test(name) ||
  CARRIED_CONTENT.test(bytes.toString('latin1', 0, 4));

function partsOf(bytes: Buffer, allowance: Allowance, notes: Notes): SampleFile[] {
  let count = 0;
  try {
    const parts = unzipSync(bytes, {
      filter({ name, size, originalSize }) {
        if (++count > MAX_PARTS) throw new PastLimit(`It has more than ${MAX_PARTS} parts.`);
        const fits = readPart(notes, quoted(name), () => {
          allowance.take(Math.max(size, originalSize));
          return true;
        });
        return fits ?? false;
      },
    });
    return Object.entries(parts).map(([name, part]) => ({
      name,
      bytes: Buffer.from(part.buffer, part.byteOffset, part.length),
    }));
  } catch (error) {
    if (error instanceof PastLimit) throw error;
    throw new DamagedFile('Its zip is damaged, cut short or encrypted.');
  }
}

/** What the XML parts of one document say, gathered. */
class Contents {
  readonly references: Reference[] = [];
  readonly properties: Record<string, string> = {};
  readonly sheets: MacroSheets = { names: [], isHidden: false, runsItself: false, formulas: [] };
  private readonly macroSheetIds = new Set<string | undefined>();
  private readonly hiddenIds: (string | undefined)[] = [];
  /** The instructions of the fields that are open, outermost first. */
  private fields: string[] = [];

  read(xml: string): void {
    let [root, text] = ['', ''];
    walkMarkup(xml, 'xml', {
      open: (name, attributes) => {
        [root, text] = [root || name, ''];
        this.open(name, attributes, root);
      },
      text: (piece) => (text += piece),
      close: (name) => {
        const property = root.endsWith('properties') && PROPERTIES.get(name);
        if (property) this.properties[property] = text;
        if (name === 'instrtext') this.fields.push((this.fields.pop() ?? '') + text);
        if (name === 'f' && root === 'macrosheet') this.sheets.formulas?.push(text);
      },
    });
    for (const field of this.fields.splice(0)) this.references.push(...fieldReferences(field));
    this.sheets.isHidden = this.hiddenIds.some((id) => this.macroSheetIds.has(id));
  }

  private open(name: string, attributes: Attributes, root: string): void {
    const value = (key: string): string => attributes.get(key) ?? '';
    if (name === 'relationship') {
      const [kind = '', target] = [value('type').split('/').at(-1), value('target')];
      if (/^external$/i.test(value('targetmode'))) this.references.push({ kind, target });
      if (/macrosheet$/i.test(kind)) {
        this.macroSheetIds.add(value('id'));
        this.sheets.names.push(target);
        if (target.endsWith('.bin')) this.sheets.formulas = undefined;
      }
    }
    if (name === 'attachedtemplate' && value('val'))
      this.references.push({ kind: 'attachedTemplate', target: value('val') });
    if (name === 'fldsimple') this.references.push(...fieldReferences(value('instr')));
    if (name === 'fldchar' && value('fldchartype') === 'begin') this.fields.push('');
    if (name === 'fldchar' && value('fldchartype') === 'end') this.closeField();
    if (name === 'ddelink')
      this.references.push({ kind: 'DDE', target: `${value('ddeservice')} ${value('ddetopic')}` });
    if (root !== 'workbook') return;
    if (name === 'sheet' && /hidden/i.test(value('state'))) this.hiddenIds.push(value('id'));
    if (name === 'definedname' && /^(?:_xlnm\.)?auto_(?:open|close)/i.test(value('name')))
      this.sheets.runsItself = true;
  }

  private closeField(): void {
    const field = this.fields.pop() ?? '';
    this.references.push(...fieldReferences(field));
    // An inner field's result is a part of the outer one's instruction.
    const outer = this.fields.pop();
    if (outer !== undefined) this.fields.push(outer + field.slice(0, 2000));
  }
}

export function analyseOoxml({ bytes }: SampleFile, notes: Notes): void {
  const allowance = new Allowance();
  const contents = new Contents();
  const modules: VbaModule[][] = [];
  for (const part of readPart(notes, 'Its parts', () => partsOf(bytes, allowance, notes)) ?? []) {
    if (isCompoundFile(part.bytes)) {
      const root = readPart(notes, quoted(part.name), () =>
        readCompoundFile(part.bytes, allowance),
      );
      const isProject = root?.storages.has('vba') && vbaProjectsIn(root).length > 0;
      if (root && isProject) modules.push(vbaModulesIn(root, allowance, notes));
      else notes.child(part);
    } else if (isCarried(part)) {
      if (part.bytes.length > 0) noteEmbeddedFile(part, notes);
    } else if (decodeText(part.bytes.subarray(0, 512)).trimStart().startsWith('<')) {
      const xml = decodeText(part.bytes);
      if (WORTH_PARSING.test(xml)) contents.read(xml);
      if (/(?:document|sharedStrings|slide\d+)\.xml$/.test(part.name))
        notes.text(xml.replace(/<\/(?:\w:p|si)>/g, '\n').replace(/<[^<>]*>/g, ''));
    } else if (/externalLinks\/[^/]*\.bin$/i.test(part.name))
      notes.stoppedShort('partial', 'The links of a binary workbook are not decoded.');
  }
  showFacts(notes, 'office.properties', 'Document', contents.properties);
  noteVba(modules.flat(), notes);
  noteMacroSheets(contents.sheets, notes);
  noteReferences(contents.references, notes);
}

/** A whole document in one XML file, as Word can save it. */
export function noteXmlDocument(xml: string, notes: Notes): void {
  const contents = new Contents();
  contents.read(xml);
  noteReferences(contents.references, notes);
}
