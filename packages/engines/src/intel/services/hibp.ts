import { z } from 'zod';
import { htmlText } from '../html-text';
import { lenient, replyReader, serviceTime, someText } from './reply-reader';

const textOf = (html: string): string => htmlText(html).replace(/\s+/g, ' ').trim();

const flag = lenient(z.boolean());

export const hibpReader = replyReader({
  id: 'hibp',
  title: 'Have I Been Pwned',
  keys: ['BreachDate', 'PwnCount'],
  // Asked for one breach, the service answers with no list around it.
  rowsIn: (reply) => (z.object({ Name: z.string() }).safeParse(reply).success ? [reply] : reply),
  row: z.object({
    Name: z.string().min(1),
    Title: someText,
    Domain: someText,
    AddedDate: serviceTime,
    PwnCount: lenient(z.int().nonnegative()),
    Description: someText,
    DataClasses: lenient(z.array(z.string())),
    IsVerified: flag,
    IsFabricated: flag,
  }),
  recordsOf: (breach) => [
    {
      kind: 'notice',
      type: 'breach',
      ref: breach.Name,
      title: breach.Title ?? breach.Name,
      description: textOf(breach.Description ?? ''),
      domain: breach.Domain?.toLowerCase(),
      dataClasses: breach.DataClasses,
      accounts: breach.PwnCount,
      verified: breach.IsFabricated ? false : breach.IsVerified,
      discoveredAt: breach.AddedDate,
    },
  ],
});
