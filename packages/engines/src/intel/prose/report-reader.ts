import { threatsOf } from '../../indicators/topics';
import type { Sample } from '../../readers/reader';
import { wholeText } from '../../text/whole-text';
import { htmlText } from '../html-text';
import { tlpMentioned } from '../lenient-fields';
import type { Claim, IntelReader } from '../records';
import { findIndicators } from './find-indicators';
import { isDefanged } from './mentions';

const MAX_REPORT_BYTES = 10_000_000;
const MAX_NOTE_LENGTH = 300;
const MAX_TITLE_LENGTH = 200;
const MAX_SHARE_OF_LOG_OR_CODE = 0.3;

const HTML = /^\s*<(?:!doctype html|!--|html|head|body|div|article|h1|p\b|table)/i;
const DATA = /^\s*(?:\{|\[\s*[{["]|<\?xml|%PDF)|\0[^\0]*\0/;
const LOG_OR_CODE = /\d:\d\d:\d\d|^\d{10}\b|[;{}]\r?$/;
const INDICATORS_HEADING =
  /^.{0,120}\bindicators of compromise\W{0,9}(?:iocs?\W{0,9})?$|^\W{0,9}(?:\w{1,12} )?(?:iocs?|indicators)\W{0,9}$/im;
const MAY_DEFANG = /[[({]|hxx|h\*|fxp/i;
const TITLE = /^(?:[#=]+ +)?(\p{L}.*)/mu;

const shownText = (text: string): string => (HTML.test(text) ? htmlText(text) : text);

/** Any text holds addresses and links, so it takes defanging, or a heading that announces them. */
export function isReport({ bytes, lines }: Sample): boolean {
  // Only `lines` is decoded from UTF-16, but it holds less of the file.
  const whole = bytes.includes(0) ? lines.join('\n') : bytes.toString().replace(/^\uFEFF/, '');
  if (DATA.test(whole)) return false;
  const text = shownText(whole);
  const filled = text.split('\n').filter((line) => line.trim());
  if (
    filled.filter((line) => LOG_OR_CODE.test(line)).length >
    filled.length * MAX_SHARE_OF_LOG_OR_CODE
  )
    return false;
  if (!MAY_DEFANG.test(text) && !INDICATORS_HEADING.test(text)) return false;
  const sure = findIndicators(text).filter(({ doubt }) => !doubt);
  // A backslash before a dot is far more often a regular expression.
  const defanged = sure.filter(({ written }) => isDefanged(written.replaceAll('\\', ''))).length;
  if (defanged > 1 || (defanged === 1 && (sure.length > 1 || threatsOf(text).length > 0)))
    return true;
  return sure.length > 1 && INDICATORS_HEADING.test(text);
}

export const reportReader: IntelReader = {
  id: 'report',
  title: 'Threat report (text, Markdown, AsciiDoc or HTML)',
  recognise: (sample) => (isReport(sample) ? 'fallback' : 'no'),
  async *read(source, { report }) {
    const text = shownText(await wholeText(source, MAX_REPORT_BYTES));
    const lines = text.split('\n');
    const title = TITLE.exec(text)?.[1]?.slice(0, MAX_TITLE_LENGTH).trim();
    const tlp = tlpMentioned(text);
    yield findIndicators(text).flatMap(({ type, value, written, line, doubt }): Claim[] => {
      if (doubt) {
        report.tally(`Left out, since each ${doubt}`, written);
        return [];
      }
      const whole = lines[line - 1] ?? '';
      const sentence = whole.length > MAX_NOTE_LENGTH ? '' : whole;
      const saysMore = /\p{L}/u.test(sentence.replace(written, ''));
      const note = saysMore ? sentence.replace(/[\s|`]+/g, ' ').trim() : undefined;
      const tags = [
        ...new Set([...threatsOf(note?.replace(written, '') ?? ''), ...threatsOf(title ?? '')]),
      ];
      return [{ kind: 'claim', type, value, report: title, note, tags, tlp }];
    });
  },
};
