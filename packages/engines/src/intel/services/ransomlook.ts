import { z } from 'zod';
import { normalIndicator } from '../../indicators/normal-form';
import { replyReader, serviceTime, someText } from './reply-reader';

const envelope = z.object({ posts: z.unknown() });

/** Many groups title a post with the victim's website. */
function domainIn(title: string): string | undefined {
  const named = normalIndicator(title.replace(/^(?:https?:\/\/)?(?:www\.)?|\/$/gi, ''));
  return named?.type === 'domain' ? named.value : undefined;
}

// A post's link, magnet and screenshot lead to the leak site, so they are never read.
export const ransomLookReader = replyReader({
  id: 'ransomlook',
  title: 'RansomLook',
  keys: ['post_title', 'group_name'],
  rowsIn: (reply) => envelope.safeParse(reply).data?.posts ?? reply,
  row: z.object({
    post_title: z.string().trim().min(1),
    group_name: z.string().trim().min(1),
    discovered: serviceTime,
    description: someText,
  }),
  recordsOf: ({ post_title: title, group_name: group, discovered, description = '' }) => [
    {
      kind: 'notice',
      type: 'leak',
      ref: `${group}/${title}`,
      title,
      description,
      domain: domainIn(title),
      group,
      discoveredAt: discovered,
    },
  ],
});
