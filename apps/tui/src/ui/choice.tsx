import { useState, type ReactElement } from 'react';
import { faint, fit, span, wrap, type Line } from '../text/line';
import { useKeys } from './keys/key-provider';
import { bind, type Binding } from './keys/key-table';
import { movementKeys } from './keys/movement';
import { draftLine, draftOf, editingKeys, insert, type Draft } from './line-editor';
import { Lines } from './lines';
import { inside, Panel } from './panel';
import { clamp, type Size } from './space';

/** A digit picks one of the first nine. */
const NUMBERED = 9;

interface Option {
  label: string;
  key?: string;
  /** Keys that were typed ahead wait for a promise. */
  pick?: () => unknown;
}

export interface Choice {
  title: string;
  /** One paragraph, or several. */
  question?: string | readonly string[];
  options: readonly Option[];
  initial?: number;
}

/** The options must stay in view under a question of any length. */
function questionLines({ question = [] }: Choice, size: Size): Line[] {
  const parts = [question].flat().flatMap((line) => wrap(span(line), inside(size).width));
  const most = Math.floor(size.height / 3);
  const shown = parts.length > most ? [...parts.slice(0, most - 1), faint('…')] : parts;
  return shown.map((part) => [part]);
}

/** A longer list scrolls, and leaves the screen behind it half of the height. */
function optionsInView({ options }: Choice, { height }: Size): number {
  return Math.min(options.length, Math.floor(height / 2));
}

export function choiceHeight(choice: Choice, size: Size): number {
  return questionLines(choice, size).length + optionsInView(choice, size) + 2;
}

interface Place {
  /** One choice can follow another without the dialog closing. */
  of: Choice;
  at: number;
  filter?: Draft;
}

export function ChoiceDialog(props: {
  choice: Choice;
  size: Size;
  onClose: () => void;
}): ReactElement {
  const { choice, size, onClose } = props;
  const [place, setPlace] = useState<Place>();
  const { at, filter }: Omit<Place, 'of'> =
    place?.of === choice ? place : { at: choice.initial ?? 0 };
  const wanted = filter?.text.toLowerCase() ?? '';
  const options = choice.options.filter(({ label }) => label.toLowerCase().includes(wanted));
  const room = optionsInView(choice, size) - (filter ? 1 : 0);

  const moveTo = (to: number): void =>
    setPlace({ of: choice, at: clamp(to, 0, options.length - 1), filter });
  const filterBy = (draft?: Draft): void => setPlace({ of: choice, at: 0, filter: draft });
  const take = (option: Option | undefined): unknown => {
    if (!option) return undefined;
    onClose();
    return option.pick?.();
  };
  const shortcuts = options.flatMap((option, index): Binding[] => {
    const key = option.key ?? (index < NUMBERED && String(index + 1));
    return key
      ? [{ keys: [key], label: option.label, group: 'Screen', run: () => take(option) }]
      : [];
  });
  const mayFilter = !filter && options.length > 1;
  const filterKey = {
    ...bind('filter', () => filterBy(draftOf(''))),
    inFooter: options.length > NUMBERED,
  };
  useKeys(
    [
      bind('accept', () => take(options[at])),
      bind('cancel', filter ? () => filterBy() : onClose),
      ...(filter ? editingKeys(filter, filterBy) : shortcuts),
      ...(mayFilter ? [filterKey] : []),
      ...movementKeys(at, room, moveTo),
    ],
    { modal: true, onText: filter && ((typed) => filterBy(insert(filter, typed))) },
  );

  const { width } = inside(size);
  const top = clamp(at - (room >> 1), 0, options.length - room);
  const rows = options.slice(top, top + room).map(({ label }, index) => {
    const isCurrent = top + index === at;
    const row = isCurrent ? span(`› ${label}`, { tone: 'accent', bold: true }) : span(`  ${label}`);
    return fit([row], width);
  });
  const lines = [
    ...questionLines(choice, size),
    ...(filter ? [[span('/ ', { tone: 'accent' }), ...draftLine(filter, width - 2)]] : []),
    ...(rows.length > 0 ? rows : [[faint('  None matches')]]),
  ];
  const aside = options.length > room ? [faint(`${at + 1} of ${options.length}`)] : [];
  return (
    <Panel
      title={choice.title}
      aside={aside}
      size={{ ...size, height: choiceHeight(choice, size) }}
    >
      <Lines lines={lines} />
    </Panel>
  );
}
