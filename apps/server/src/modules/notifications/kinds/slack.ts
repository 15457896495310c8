import type { Sender } from './sender';

const escaped = (text: string): string =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

// Only `plain_text` is never read for mentions and links.
const plain = (text: string): object => ({ type: 'plain_text', text, emoji: false });

export const slack: Sender<'slack'> = {
  send: ({ url }, { title, text, link }, line) =>
    line.postJson(
      url,
      JSON.stringify({
        text: escaped(title),
        mrkdwn: false,
        blocks: [
          { type: 'header', text: plain(title) },
          { type: 'section', text: plain(text) },
          {
            type: 'section',
            text: { type: 'mrkdwn', verbatim: true, text: `<${escaped(link)}|Open in Parapet>` },
          },
        ],
      }),
    ),
};
