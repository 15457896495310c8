import type { OutboundResponse } from '../../../platform/outbound/door';
import { decodePage } from '../checks/charset';
import { linesOf } from './responses';

const HTML_TYPE = /^\s*(text\/html|application\/xhtml\+xml)\s*(;|,|$)/i;
const SNIFFED_CHARACTERS = 1024;
const PARTIAL_CONTENT = 206;

export interface Unread {
  reason: string;
  fix: string;
}

const BAD_ENCODING_FIX =
  'Make Content-Encoding and the charset of Content-Type match what is sent.';

/** The page's HTML, which is empty for any other type of response, or why it cannot be had. */
export function htmlOf(page: OutboundResponse): string | Unread {
  const { body, status } = page;
  const type = linesOf(page, 'Content-Type').at(-1) ?? '';
  if (type && !HTML_TYPE.test(type)) return '';
  if ('fault' in body) {
    return body.fault === 'too-large'
      ? {
          reason: 'it is too large',
          fix: 'Make the page smaller, or monitor a smaller page of the site.',
        }
      : { reason: 'it is not compressed as its headers say', fix: BAD_ENCODING_FIX };
  }

  const html = decodePage(body.bytes, type);
  const start = html.slice(0, SNIFFED_CHARACTERS);
  // Without a type, browsers go by how the response starts.
  if (!type && !start.trimStart().startsWith('<')) return '';
  if (status === PARTIAL_CONTENT || (!html && linesOf(page, 'Content-Length')[0] !== '0')) {
    return {
      reason: 'it was not sent whole',
      fix: 'Monitor it with GET, and with no Range header.',
    };
  }
  if (start.includes('\0')) return { reason: 'it is not text', fix: BAD_ENCODING_FIX };
  return html;
}
