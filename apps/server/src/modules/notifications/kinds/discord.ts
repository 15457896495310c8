import { shorten } from '../notice';
import type { Sender } from './sender';

const escaped = (text: string): string => text.replaceAll(/[\\*_~`|<>[\]#@:-]/g, '\\$&');

export const discord: Sender<'discord'> = {
  send(destination, { title, text, link }, line) {
    const url = new URL(destination.url);
    // Without it, Discord answers 204 even when it has not kept the message.
    url.searchParams.set('wait', 'true');
    const embed = {
      title: shorten(escaped(title), 256),
      description: shorten(escaped(text), 4096),
      url: link,
    };
    return line.postJson(url, JSON.stringify({ embeds: [embed], allowed_mentions: { parse: [] } }));
  },
};
