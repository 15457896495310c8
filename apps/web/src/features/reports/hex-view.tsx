import {
  formatOffset,
  hexOf,
  marksOf,
  offsetDigits,
  parseOffset,
  rowStart,
  windowRows,
  type HexRun,
} from '@parapet/api-client';
import type { ByteWindow, YaraMatch } from '@parapet/core';
import type { UseQueryResult } from '@tanstack/react-query';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { Fragment, useState, type ReactElement, type ReactNode } from 'react';
import { IconButton } from '../../ui/button';
import { Row, Stack } from '../../ui/layout';
import { Notice } from '../../ui/notice';
import { Select } from '../../ui/select';
import { Loaded } from '../../ui/states';
import { useOffset } from './report-url';
import styles from './reports.module.css';
import { TypedValue } from './typed-value';

const WINDOW_BYTES = 384;
/** A window starts at a multiple of this, so most places have some bytes before them. */
const WINDOW_STEP = 128;
const MOST_LISTED_MARKS = 500;

/** The query for the bytes around the place that the URL names. */
export function useByteWindow(size: number): { offset: number; length: number } {
  const [at = 0] = useOffset();
  const within = Math.max(Math.min(at, size - 1), 0);
  return { offset: within - (within % WINDOW_STEP), length: WINDOW_BYTES };
}

function Runs({ runs, as }: { runs: HexRun[]; as: 'hex' | 'text' }): ReactNode {
  return runs.map((run, at) => (
    <Fragment key={at}>
      {as === 'hex' && at > 0 && ' '}
      {run.mark ? <mark title={run.mark.label}>{run[as]}</mark> : run[as]}
    </Fragment>
  ));
}

export function HexView(props: {
  size: number;
  matches: readonly YaraMatch[];
  bytes: UseQueryResult<ByteWindow>;
}): ReactElement {
  const { size, matches, bytes } = props;
  const [at, goTo] = useOffset();
  const { offset: start } = useByteWindow(size);
  const [isRefused, setIsRefused] = useState(false);
  const marks = marksOf(matches);
  const listed = marks.slice(0, MOST_LISTED_MARKS);
  const chosen = listed.findIndex(({ offset }) => offset === at);
  const choices = listed.map(({ label, offset }, index) => ({
    id: String(index),
    label: `${formatOffset(offset)} ${label}`,
  }));

  function goToTyped(typed: string): void {
    const offset = parseOffset(typed) ?? size;
    setIsRefused(offset >= size);
    if (offset < size) goTo(offset);
  }

  return (
    <Stack>
      <Row>
        <TypedValue label="Offset, such as 0x400" submit="Go" onSubmit={goToTyped} />
        {marks.length > 0 && (
          <Select
            label="Match"
            choices={[{ id: '-1', label: 'Go to a match' }, ...choices]}
            value={String(chosen)}
            onChange={(id) => goTo(listed[Number(id)]?.offset ?? start)}
          />
        )}
        <IconButton
          icon={ChevronLeft}
          label="Earlier bytes"
          disabled={start === 0}
          onClick={() => goTo(Math.max(start - WINDOW_BYTES, 0))}
        />
        <IconButton
          icon={ChevronRight}
          label="Later bytes"
          disabled={start + WINDOW_BYTES >= size}
          onClick={() => goTo(start + WINDOW_BYTES)}
        />
      </Row>
      {isRefused && (
        <Notice tone="medium">Give an offset from 0 to {formatOffset(size - 1)}.</Notice>
      )}
      <Loaded query={bytes}>
        {(found) => (
          <div className={styles.hex} role="group" aria-label="Bytes" tabIndex={0}>
            {windowRows(found, marks).map(({ offset, runs }) => (
              <div key={offset} aria-current={at !== undefined && offset === rowStart(at)}>
                <span>{hexOf(offset, offsetDigits(size))}</span>
                <span>
                  <Runs runs={runs} as="hex" />
                </span>
                <span>
                  <Runs runs={runs} as="text" />
                </span>
              </div>
            ))}
          </div>
        )}
      </Loaded>
    </Stack>
  );
}
