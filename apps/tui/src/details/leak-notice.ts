import { code, noticeFacts } from '@parapet/api-client';
import type { LeakNotice } from '@parapet/core';
import type { Details } from '../text/details';

export function noticeDetails(notice: LeakNotice): Details {
  return {
    title: notice.title,
    summary: notice.description.replace(/\s+/g, ' '),
    fields: { ...noticeFacts(notice), ID: code(notice.id) },
  };
}
