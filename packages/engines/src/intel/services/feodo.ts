import { z } from 'zod';
import { indicator, rowsUnder, tagsOf } from './abuse-ch';
import { lenient, replyReader, serviceTime, someText } from './reply-reader';

export const feodoReader = replyReader({
  id: 'feodo',
  title: 'Feodo Tracker',
  keys: ['ip_address', 'last_online', 'malware'],
  rowsIn: (reply) => (Array.isArray(reply) ? reply : rowsUnder('data')(reply)),
  row: z.object({
    ip_address: indicator,
    port: lenient(z.int()),
    status: someText,
    country: lenient(z.string().regex(/^[A-Z]{2}$/)),
    first_seen: lenient(serviceTime),
    last_online: lenient(serviceTime),
    malware: someText,
  }),
  recordsOf: ({ port, malware, status, ...row }) => [
    {
      kind: 'claim',
      ...row.ip_address,
      ref: port?.toString(),
      note: `${malware ?? 'Botnet'} command server${port ? ` on port ${port}` : ''}${status ? `; last known to be ${status}` : ''}`,
      tags: tagsOf('malware', malware),
      country: row.country,
      firstSeen: row.first_seen,
      lastSeen: row.last_online,
    },
  ],
});
