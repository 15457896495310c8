import { StreamLanguage } from '@codemirror/language';

const KEYWORDS =
  /^(?:rule|private|global|import|meta|strings|condition|and|or|not|of|for|in|at|all|any|none|them|with|filesize|ascii|wide|nocase|fullword|xor|base64|base64wide|contains|matches)$/;
const LITERAL = /^"(?:[^"\\]|\\.)*"?|^\/(?:[^/\\]|\\.)+\/[is]*/;

/** Enough of YARA to colour it. */
export const yaraLanguage = StreamLanguage.define({
  startState: () => ({ inComment: false }),
  token(stream, state) {
    if (state.inComment || stream.match('/*')) {
      state.inComment = !stream.match(/^.*?\*\//);
      if (state.inComment) stream.skipToEnd();
      return 'comment';
    }
    if (stream.match(/^\/\/.*/)) return 'comment';
    if (stream.match(LITERAL)) return 'string';
    if (stream.match(/^[$#@!]?\w+/)) return KEYWORDS.test(stream.current()) ? 'keyword' : null;
    stream.next();
    return null;
  },
});
