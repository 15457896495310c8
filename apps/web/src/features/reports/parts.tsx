import type { Cell, ReportPart, ReportTable } from '@parapet/api-client';
import { formatCount } from '@parapet/core';
import { Copy } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { Button, IconButton } from '../../ui/button';
import { CellView } from '../../ui/cell-view';
import { copy } from '../../ui/copy';
import { Facts } from '../../ui/facts';
import { Muted, Row, Section } from '../../ui/layout';
import { useOffset } from './report-url';
import styles from './reports.module.css';

const ROWS_AT_ONCE = 200;
/** A cell of more characters than this wraps. */
const LONG_CELL = 32;

const isLong = (cell: Cell): boolean => 'text' in cell && cell.text.length > LONG_CELL;

export function Branch({ depth = 0 }: { depth?: number }): ReactNode {
  if (depth === 0) return null;
  return <span aria-hidden className={styles.branch}>{`${'  '.repeat(depth - 1)}└ `}</span>;
}

function Offset({ cell }: { cell: Cell }): ReactElement {
  const [, goTo] = useOffset();
  if (cell.kind !== 'quantity') return <CellView cell={cell} />;
  return (
    <button
      type="button"
      className={styles.link}
      title="Show in the hex view"
      onClick={() => goTo(cell.value)}
    >
      <code>{cell.text}</code>
    </button>
  );
}

interface Linking {
  /** The viewer may read the file's bytes, so an offset leads to them. */
  hasHex?: boolean;
}

export function PartTable(props: Linking & { label: string; table: ReportTable }): ReactElement {
  const { columns, rows, depths, offsets } = props.table;
  const [shown, setShown] = useState(ROWS_AT_ONCE);
  const numeric = columns.map((_, at) => rows.some((row) => row[at]?.kind === 'quantity'));
  return (
    <>
      <div className={styles.scroller} role="group" aria-label={props.label} tabIndex={0}>
        <table className={styles.table} aria-label={props.label}>
          <thead>
            <tr>
              {columns.map((title, at) => (
                <th key={at} scope="col" data-numeric={numeric[at]}>
                  {title}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.slice(0, shown).map((row, index) => (
              <tr key={index}>
                {row.map((cell, at) => (
                  <td
                    key={at}
                    data-numeric={numeric[at]}
                    data-long={isLong(cell)}
                    data-title={columns[at]}
                    data-kind={cell.kind}
                  >
                    {at === 0 && <Branch depth={depths?.[index]} />}
                    {props.hasHex && at === offsets ? (
                      <Offset cell={cell} />
                    ) : (
                      <CellView cell={cell} />
                    )}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {rows.length > shown && (
        <Row>
          <Muted>
            The first {formatCount(shown)} of {formatCount(rows.length)}
          </Muted>
          <Button small onClick={() => setShown(shown * 5)}>
            Show More
          </Button>
        </Row>
      )}
    </>
  );
}

function Part({ part, hasHex }: Linking & { part: ReportPart }): ReactElement {
  const { title, facts, table, text, note } = part;
  const copier = text && (
    <IconButton small icon={Copy} label={`Copy ${title}`} onClick={() => copy(text)} />
  );
  return (
    <Section title={title} aside={copier}>
      {facts && <Facts facts={facts} />}
      {table && table.rows.length > 0 && <PartTable label={title} table={table} hasHex={hasHex} />}
      {text && (
        <pre className={styles.text} role="group" aria-label={title} tabIndex={0}>
          {text}
        </pre>
      )}
      {note && <Muted>{note}</Muted>}
    </Section>
  );
}

export function Parts({ parts, hasHex }: Linking & { parts: ReportPart[] }): ReactNode {
  return parts.map((part, at) => <Part key={at} part={part} hasHex={hasHex} />);
}
