import { messageOf } from '@parapet/core';
import { clipboardSequence } from '../text/clipboard';
import { span } from '../text/line';
import { printable } from '../text/printable';
import { useShell } from './shell-context';
import { useTerminal } from './terminal-context';

/** Lines and tabs stay. Other control characters are spelt out, as a paste would obey them. */
const inert = (text: string): string => text.replaceAll(/[^\n\t]+/g, (part) => printable(part));

/** Puts text on the clipboard, and says so in the footer. No terminal says whether it did. */
export function useCopy(): (text: string, what: string) => void {
  const { notify } = useShell();
  const { send } = useTerminal();
  return (text, what) => {
    try {
      send(clipboardSequence(inert(text), process.env));
      notify([span(`Sent ${what} to the terminal's clipboard`, { bold: true })]);
    } catch (error) {
      notify([span(messageOf(error), { tone: 'critical' })]);
    }
  };
}
