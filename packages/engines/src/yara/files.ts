import { isYaraFileName, looksLikeYara, ruleKindOf, ruleKindOfArchive } from '@parapet/core';
import type { Format } from '../readers/reader';

export const YARA_FORMAT: Format = {
  id: 'yara',
  title: 'YARA rules',
  recognise({ name, lines, entryNames }) {
    if (entryNames) return ruleKindOfArchive(name, entryNames) === 'yara' ? 'certain' : 'no';
    const text = lines.join('\n');
    // Other languages open with `import "` too.
    const isYara = isYaraFileName(name)
      ? ruleKindOf(text) === 'yara'
      : looksLikeYara(text) &&
        /\brule\s+\w[\w\s:]{0,500}\{/.test(text) &&
        /\bcondition\s*:/.test(text);
    return isYara ? 'certain' : 'no';
  },
};
