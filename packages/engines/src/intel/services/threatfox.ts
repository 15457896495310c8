import { z } from 'zod';
import { topicsOf } from '../../indicators/topics';
import { entryId, indicator, rowsUnder, tagList, tagsOf } from './abuse-ch';
import { lenient, replyReader, serviceTime, someText } from './reply-reader';

export const threatFoxReader = replyReader({
  id: 'threatfox',
  title: 'ThreatFox',
  keys: ['query_status', 'ioc_type'],
  rowsIn: rowsUnder('data'),
  row: z.object({
    id: entryId,
    ioc: indicator,
    threat_type: someText,
    threat_type_desc: someText,
    malware_printable: someText,
    confidence_level: lenient(
      z
        .union([z.number(), z.string().min(1)])
        .pipe(z.coerce.number<number | string>().min(0).max(100)),
    ),
    first_seen: lenient(serviceTime),
    last_seen: lenient(serviceTime),
    reference: someText,
    tags: tagList,
  }),
  recordsOf: ({ confidence_level: percent, malware_printable: malware, tags = [], ...row }) => [
    {
      kind: 'claim',
      ...row.ioc,
      ref: row.id,
      note: [malware, row.threat_type_desc].filter(Boolean).join(': '),
      link: row.reference,
      tags: tagsOf(...topicsOf(tags.join(' ')), 'malware', malware, row.threat_type, ...tags),
      confidence: percent === undefined ? undefined : percent / 100,
      firstSeen: row.first_seen,
      lastSeen: row.last_seen,
    },
  ],
});
