import type { Analyser } from '../analyser';

function lazily(step: string, types: string[], load: () => Promise<Analyser['analyse']>): Analyser {
  return { step, types, analyse: async (file, notes) => (await load())(file, notes) };
}

export const DOCUMENT_ANALYSERS: Analyser[] = [
  lazily('Office', ['ole'], async () => (await import('./office/ole')).analyseOle),
  lazily('Office', ['ooxml'], async () => (await import('./office/ooxml')).analyseOoxml),
  lazily('Office', ['text'], async () => (await import('./office/as-text')).analyseAsText),
  lazily('RTF', ['rtf'], async () => (await import('./office/rtf')).analyseRtf),
  lazily('PDF', ['pdf'], async () => (await import('./pdf/pdf')).analysePdf),
  lazily('Shortcut', ['lnk'], async () => (await import('./shortcut')).analyseShortcut),
  lazily('Commands', ['script'], async () => (await import('./script')).analyseScript),
  lazily('Commands', ['text'], async () => (await import('./script')).analyseText),
  lazily('Web page', ['html'], async () => (await import('./web-page')).analyseWebPage),
  lazily('Mail', ['eml'], async () => (await import('./mail/eml')).analyseEml),
  lazily('Mail', ['msg'], async () => (await import('./mail/msg')).analyseMsg),
];
