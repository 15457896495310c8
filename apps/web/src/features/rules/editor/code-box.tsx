import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { yaml } from '@codemirror/lang-yaml';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { setDiagnostics, type Diagnostic } from '@codemirror/lint';
import type { Text } from '@codemirror/state';
import { EditorView, keymap, lineNumbers } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { ruleKindOf, type RuleProblem } from '@parapet/core';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import styles from '../rules.module.css';
import { yaraLanguage } from './yara-language';

const THEME = EditorView.theme(
  {
    '&': { height: '56vh', minHeight: '280px', fontSize: 'var(--text-md)' },
    '&.cm-focused': { outline: 'none' },
    '.cm-scroller': { fontFamily: 'var(--font-mono)', lineHeight: '1.6' },
    '.cm-content': { padding: 'var(--space-2) 0' },
    '.cm-gutters': { background: 'var(--surface-card)', color: 'var(--text-muted)' },
    '.cm-lintRange-error': {
      backgroundImage: 'none',
      textDecoration: 'underline wavy var(--critical)',
      textUnderlineOffset: '3px',
    },
    '.cm-tooltip': { background: 'var(--surface-raised)', fontFamily: 'var(--font-sans)' },
  },
  { dark: true },
);

const COLOURS = HighlightStyle.define([
  { tag: [tags.propertyName, tags.keyword], color: 'var(--accent)' },
  { tag: tags.string, color: 'var(--chart-2)' },
  { tag: [tags.comment, tags.punctuation, tags.meta], color: 'var(--text-muted)' },
]);

// Left to replace coloured text itself, the browser adds inline styles, which our policy refuses.
const TYPING_OVER = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== 'insertText' || data === null || view.state.selection.main.empty)
      return false;
    view.dispatch(view.state.replaceSelection(data), {
      userEvent: 'input.type',
      scrollIntoView: true,
    });
    return true;
  },
});

function markOf(doc: Text, { line, column, message }: RuleProblem): Diagnostic {
  const { from, to } = doc.line(Math.min(Math.max(line, 1), doc.lines));
  const at = from + Math.max(column - 1, 0);
  return { from: at < to ? at : from, to, severity: 'error', message };
}

interface CodeBoxProps {
  label: string;
  /** Read once. */
  initial: string;
  onChange: (text: string) => void;
  /** Of the text as it now is; undefined while that is being checked. */
  problems: readonly RuleProblem[] | undefined;
}

/** An editor of rules that marks problems where they are. */
export function CodeBox({ problems, ...props }: CodeBoxProps): ReactElement {
  const [{ label, initial, onChange }] = useState(props);
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);

  useEffect(() => {
    if (!host.current) return undefined;
    // Only in a shadow root does CodeMirror do without the style element that our policy refuses.
    const root = host.current.shadowRoot ?? host.current.attachShadow({ mode: 'open' });
    const editor = new EditorView({
      doc: initial,
      parent: root,
      root,
      extensions: [
        lineNumbers(),
        history(),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        ruleKindOf(initial) === 'yara' ? yaraLanguage : yaml(),
        syntaxHighlighting(COLOURS),
        THEME,
        TYPING_OVER,
        EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (docChanged) onChange(state.doc.toString());
        }),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, [label, initial, onChange]);

  useEffect(() => {
    const editor = view.current;
    if (!editor || !problems) return;
    const marks = problems.map((problem) => markOf(editor.state.doc, problem));
    editor.dispatch(setDiagnostics(editor.state, marks));
  }, [problems]);

  return <div ref={host} className={styles.code} />;
}
