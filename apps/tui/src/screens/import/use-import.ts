import { useClient } from '@parapet/api-client/react';
import { api, mayCall, pluralise } from '@parapet/core';
import { useQueryClient } from '@tanstack/react-query';
import { useState } from 'react';
import { faint, gap, span, spread, type Line } from '../../text/line';
import { bind, KEYS, type Binding } from '../../ui/keys/key-table';
import type { ShellServices } from '../../ui/shell-context';
import { importForm, type ImportOrder } from './import-form';
import { runImport, type ImportOutcome } from './run-import';

const KEY = KEYS.import.keys[0];
/** As many remarks as a dialog has room for at 80×24. */
const AT_A_TIME = 3;

interface Running {
  progress: string;
  cancel: () => void;
}

/**
 * An import that goes on while the user works in any view. Its line shows the progress, and stays
 * afterwards for as long as there is something unread.
 */
export function useImport(
  { identity, choose, fill, notify }: ShellServices,
  width: number,
): { keys: Binding[]; lines: Line[] } {
  const client = useClient();
  const queries = useQueryClient();
  const [running, setRunning] = useState<Running>();
  const [unread, setUnread] = useState<ImportOutcome>();

  async function start(order: ImportOrder): Promise<void> {
    const stop = new AbortController();
    const cancel = (): void => stop.abort();
    const onProgress = (progress: string): void =>
      setRunning((before) => (before?.progress === progress ? before : { progress, cancel }));
    onProgress('Starting the import');
    const outcome = await runImport(client, order, { signal: stop.signal, onProgress });
    setRunning(undefined);
    void queries.invalidateQueries();
    if (outcome.remarks.length > 0) setUnread(outcome);
    notify(outcome.remarks.length > 0 ? null : [span(outcome.sentence, { bold: true })]);
  }

  const status = (line: Line, offer: string): Line[] => [
    spread(
      [gap(1), ...line],
      [span(KEY, { tone: 'accent', bold: true }), faint(` ${offer} `)],
      width,
    ),
  ];
  if (running) {
    const options = [{ label: 'Go on' }, { label: 'Cancel the import', pick: running.cancel }];
    return {
      keys: [bind('import', () => choose({ title: 'Cancel the import?', options }))],
      lines: status([span(running.progress, { tone: 'accent' })], 'Cancel'),
    };
  }
  if (unread) {
    const { sentence, hasFailed, remarks } = unread;
    const done = { label: 'Done', pick: () => setUnread(undefined) };
    const read = (from = 0): void =>
      choose({
        title: sentence,
        question: remarks.slice(from, from + AT_A_TIME),
        options:
          from + AT_A_TIME < remarks.length
            ? [{ label: 'Read on', pick: () => read(from + AT_A_TIME) }, done]
            : [done],
      });
    const offer = hasFailed ? 'Why' : pluralise(remarks.length, 'warning');
    return {
      keys: [bind('import', () => read())],
      lines: status([span(sentence, { tone: hasFailed ? 'critical' : 'medium' })], offer),
    };
  }
  const open = (): void => fill(importForm(client, (order) => void start(order)));
  return { keys: mayCall(identity, api.imports.create) ? [bind('import', open)] : [], lines: [] };
}
