import { code, sourceFacts, text } from '@parapet/api-client';
import type { Source } from '@parapet/core';
import type { Details } from '../text/details';

export function sourceDetails(source: Source): Details {
  return {
    title: source.name,
    summary: source.lastError ?? undefined,
    fields: { ...sourceFacts(source), Id: code(source.id) },
    sections: [
      { title: 'Warnings', rows: (source.lastLoad?.warnings ?? []).map((line) => [text(line)]) },
    ],
  };
}
