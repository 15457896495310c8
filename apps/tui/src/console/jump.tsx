import { useState, type ReactElement } from 'react';
import { faint, fit, gap, span, spread, type Line } from '../text/line';
import { useKeys } from '../ui/keys/key-provider';
import { bind } from '../ui/keys/key-table';
import { draftLine, draftOf, editingKeys, insert, type Draft } from '../ui/line-editor';
import { Lines } from '../ui/lines';
import { position } from '../ui/list-body';
import { inside, Panel } from '../ui/panel';
import { highlight } from '../ui/rows';
import { clamp, type Size } from '../ui/space';
import { matchNames, type Named } from './match-names';

const NAME_WIDTH = 17;

/** A view, or a command such as `org`. */
export interface Destination extends Named {
  /** Takes what was typed after the name. Keys that were typed ahead wait for a promise. */
  go: (rest: string) => unknown;
}

function destinationLine({ name, aliases = [], about }: Named, width: number): Line {
  const left = [...fit([span(name, { bold: true })], NAME_WIDTH), span(about)];
  return spread(left, [faint(aliases.join(' '))], width);
}

function splitName(text: string): [string, string] {
  const [, name = '', rest = ''] = /^\s*(\S*)(.*)$/su.exec(text) ?? [];
  return [name, rest.trim()];
}

/** `:`: a name or part of one, and after a space a filter for that view. */
export function Jump(props: {
  destinations: readonly Destination[];
  size: Size;
  onClose: () => void;
}): ReactElement {
  const { destinations, size, onClose } = props;
  const [{ draft, index }, setTyped] = useState({ draft: draftOf(''), index: 0 });
  const { text } = draft;
  const [word, rest] = splitName(text);
  const matches = matchNames(destinations, word);
  const chosen = matches[index];
  const { width, height } = inside(size);
  const rows = height - 1;

  const type = (next: Draft): void =>
    setTyped({ draft: next, index: splitName(next.text)[0] === word ? index : 0 });
  const move = (by: number): void =>
    setTyped({ draft, index: clamp(index + by, 0, matches.length - 1) });
  const accept = (destination: Destination): unknown => {
    onClose();
    return destination.go(rest);
  };
  useKeys(
    [
      ...(chosen
        ? [
            bind('accept', () => accept(chosen)),
            bind('complete', () =>
              setTyped({ draft: draftOf(`${chosen.name} ${rest}`), index: 0 }),
            ),
          ]
        : []),
      bind('cancel', onClose),
      ...editingKeys(draft, type),
      bind('up', () => move(-1)),
      bind('down', () => move(1)),
      bind('pageUp', () => move(-rows)),
      bind('pageDown', () => move(rows)),
    ],
    { modal: true, onText: (typed) => type(insert(draft, typed)) },
  );

  const top = Math.max(index - rows + 1, 0);
  const prompt = [
    span(': ', { tone: 'accent', bold: true }),
    ...draftLine(draft, width - 2),
    faint(text ? '' : ' a view, and a filter if you like: alerts severity:critical'),
  ];
  const offered = matches.slice(top, top + rows).map((one) => {
    const line = destinationLine(one, width - 2);
    return one === chosen ? highlight(line) : [gap(2), ...line];
  });
  return (
    <Panel title="Go to" aside={position(matches.length, index)} size={size}>
      <Lines lines={[prompt, ...(chosen ? offered : [[faint(`  No view is called ${word}`)]])]} />
    </Panel>
  );
}
