import type { Notes } from '../../analyser';
import { quoted, showTable, showText } from '../showing';
import { decodedIn, type Decoded } from './encoded';
import { plainCode, TRAIT_NAMES, traitsOf, type Trait, type Traits } from './traits';

const MAX_LAYERS = 5;
const MAX_DECODED = 200;

export interface Commands {
  /** The code and all that it encodes, with split words joined. */
  plain: string;
  traits: Traits;
  /** The first command that it hands to PowerShell in Base64. */
  encoded: string | undefined;
  /** It runs what it downloads. Installers do too, so the caller weighs where this was found. */
  runsDownload: boolean;
  /** It does so from inside an encoding, which installers have no need of. */
  hidesDownload: boolean;
}

const runsDownload = (traits: Traits): boolean =>
  Boolean(traits.downloads && (traits.evaluates || (traits.savesProgram && traits.starts)));

function decodeLayers(code: string, notes: Notes): Decoded[] {
  const found = new Map<string, Decoded>();
  let layer = [code];
  for (let depth = 0; layer.length > 0; depth++) {
    const next: string[] = [];
    for (const outer of layer)
      for (const decoded of decodedIn(outer)) {
        if (found.has(decoded.text)) continue;
        if (depth === MAX_LAYERS || found.size === MAX_DECODED) {
          const limit = `${MAX_DECODED} encoded texts, ${MAX_LAYERS} layers deep`;
          notes.stoppedShort('partial', `It holds more than is decoded: ${limit}.`);
          return [...found.values()];
        }
        found.set(decoded.text, decoded);
        next.push(plainCode(decoded.text));
      }
    layer = next;
  }
  return [...found.values()];
}

/** Decodes a script or a command line and shows what is in it. It gives no reason of its own. */
export function readCommands(code: string, notes: Notes): Commands {
  const outer = plainCode(code);
  if (outer !== code) notes.text(outer);
  const decoded = decodeLayers(outer, notes);
  const hidden = decoded.map(({ text }) => text).join('\n\n');
  showText(notes, 'commands.decoded', 'Decoded from Base64', hidden);
  const inner = plainCode(hidden);
  const plain = inner ? `${outer}\n${inner}` : outer;
  if (inner !== hidden) notes.text(inner);
  const [traits, innerTraits] = [traitsOf(plain), traitsOf(inner)];
  return {
    plain,
    traits,
    encoded: decoded.find(({ isCommand }) => isCommand)?.text,
    runsDownload: runsDownload(traits),
    hidesDownload: runsDownload(innerTraits),
  };
}

export function showTraits(notes: Notes, traits: Traits): void {
  const rows = Object.entries(traits).map(([trait, words]) => [
    TRAIT_NAMES[trait as Trait],
    quoted(words),
  ]);
  showTable(notes, 'commands.traits', 'What the code can do', ['Ability', 'Shown by'], rows);
}

/** For a command line in a document or a shortcut, where no installer belongs. */
export function judgeCarriedCommand(carrier: string, command: string, notes: Notes): void {
  const { traits, encoded, runsDownload } = readCommands(command, notes);
  showTraits(notes, traits);
  if (runsDownload)
    notes.reason({
      id: 'command.runs-download',
      severity: 'high',
      message: `${carrier} downloads code and runs it: ${quoted(encoded ?? command)}`,
      category: 'downloader',
      techniques: ['T1105', 'T1204.002'],
    });
  else if (encoded)
    notes.reason({
      id: 'command.encoded',
      severity: traits.hides ? 'high' : 'medium',
      message: `${carrier} runs encoded PowerShell${traits.hides ? ' in a hidden window' : ''}: ${quoted(encoded)}`,
      techniques: ['T1059.001', 'T1027.010'],
    });
}
