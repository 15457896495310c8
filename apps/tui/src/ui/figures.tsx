import Table, { type CellProps } from 'ink-table';
import { createContext, use, type PropsWithChildren, type ReactElement } from 'react';
import { span, type Style } from '../text/line';
import { Lines } from './lines';

export const FIGURES_HEIGHT = 5;
const ROUNDED: Record<string, string> = { '┌': '╭', '┐': '╮', '└': '╰', '┘': '╯' };
/** A border, and a space on either side. */
const CELL_FRAME = 3;

export interface Figure {
  label: string;
  short: string;
  value: string;
  tone?: Style['tone'];
}

// ink-table keeps the components that it was first given, so what changes reaches them this way.
const FiguresContext = createContext<readonly Figure[]>([]);

function Piece({ children, ...style }: PropsWithChildren<Style>): ReactElement {
  const text = typeof children === 'string' ? children : '';
  return <Lines lines={[[span(ROUNDED[text] ?? text, style)]]} />;
}

const Faint = ({ children }: PropsWithChildren): ReactElement => <Piece dim>{children}</Piece>;
const Label = ({ children }: PropsWithChildren): ReactElement => <Piece>{children}</Piece>;

function Value({ column, children }: CellProps): ReactElement {
  return (
    <Piece bold tone={use(FiguresContext)[column]?.tone}>
      {children}
    </Piece>
  );
}

const needs = (figure: Figure): number => Math.max(figure.label.length, figure.value.length);

/** Shortens labels from the right, then drops figures, until the row fits. */
function fitted(all: readonly Figure[], width: number): { figures: Figure[]; spare: number } {
  const figures = [...all];
  const spare = (): number =>
    figures.reduce((left, figure) => left - needs(figure) - CELL_FRAME, width - 1);
  for (const [index, figure] of [...figures.entries()].reverse()) {
    if (spare() < 0) figures[index] = { ...figure, label: figure.short };
  }
  while (spare() < 0) figures.pop();
  return { figures, spare: spare() };
}

/** A row of figures under their labels, across the whole width. */
export function Figures(props: { figures: readonly Figure[]; width: number }): ReactElement {
  const { figures, spare } = fitted(props.figures, props.width);
  const row = figures.map((figure, index) => {
    const extra = Math.floor((spare + index) / figures.length);
    return [figure.label.padEnd(needs(figure) + extra), figure.value] as const;
  });
  return (
    <FiguresContext value={figures}>
      <Table data={[Object.fromEntries(row)]} header={Label} cell={Value} skeleton={Faint} />
    </FiguresContext>
  );
}
