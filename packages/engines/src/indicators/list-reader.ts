import { DETECTION_BYTES } from '@parapet/core';
import { isFeedIndex } from '../intel/misp/feed-index';
import { isReport } from '../intel/prose/report-reader';
import type { Claim } from '../intel/records';
import { recogniseByLines } from '../readers/detection';
import type { Reader, Recognition, Sample } from '../readers/reader';
import { readLines } from '../text/lines';
import { ReadReport } from '../text/read-report';
import { hasColumns, isComment, readListLine } from './list-line';
import { ListState } from './list-state';
import { splitRow } from './table/cells';
import { isListLayout } from './table/layout';

const SENTENCE_WORDS = 12;
const SAMPLED_LINES = 400;

function recogniseLines(sample: Sample): Recognition {
  const { lines, bytes } = sample;
  const inTable = lines.some(hasColumns);
  const kindOf = (line: string): string => readListLine(line, inTable).kind;
  const content = lines.filter((line) => !['blank', 'comment'].includes(kindOf(line)));
  const fits = (line: string): boolean => kindOf(line) === 'values';
  const recognition = recogniseByLines(content, fits);
  const isSentence = (line: string): boolean =>
    !fits(line) && line.split(' ').length >= SENTENCE_WORDS;
  if (recognition === 'possible' && content.some(isSentence)) return 'no';
  // A report may be mostly its list, but there a link alone on a line is no indicator.
  const prose = content.filter((line) => isSentence(line) || (/^[|<]/.test(line) && !fits(line)));
  const mayBeReport = prose.length > 0 && bytes.length < DETECTION_BYTES;
  return mayBeReport && isReport(sample) ? 'no' : recognition;
}

function recognise(sample: Sample): Recognition {
  if (isFeedIndex(sample) || /^\s*[{<]/.test(sample.lines[0] ?? '')) return 'no';
  const lines = sample.lines.slice(0, SAMPLED_LINES);
  const report = new ReadReport();
  const state = new ListState({ report, zone: 'UTC', now: new Date(0) });
  for (const [index, line] of lines.entries()) state.read(line, index + 1);
  if (state.isLog) return 'no';
  if (!state.table) return recogniseLines(sample);
  const { layout } = state.table;
  const rows = lines
    .filter((line) => !isComment(line))
    .map((line) => splitRow(line, layout.separator).cells);
  // Rows above the header are titles, whose times say nothing of the table.
  const body = rows.filter((row) => row.filter(Boolean).length > 1);
  return state.rows > 0 && state.rows >= report.skipped && isListLayout(layout, body)
    ? 'likely'
    : 'no';
}

/** Lists and tables as people publish them. A value that is repeated comes out once. */
export const indicatorListReader: Reader<Claim> = {
  id: 'indicators',
  title: 'Indicator list (text or CSV)',
  recognise,
  async *read(source, context) {
    const state = new ListState(context);
    for await (const { firstLine, lines } of readLines(source, context.report)) {
      for (const [index, line] of lines.entries()) state.read(line, firstLine + index);
      yield state.take();
    }
    state.table?.finish();
    yield state.take();
    for (const warning of state.wallets.warnings()) context.report.warn(warning);
  },
};
