import type { Sender } from './sender';

const MAX_LINES = 30;

// A TextBlock would read Markdown; a TextRun does not.
const plain = (text: string, style = {}): object => ({
  type: 'RichTextBlock',
  inlines: [{ type: 'TextRun', text, ...style }],
});

export const teams: Sender<'teams'> = {
  send({ url }, { title, text, link }, line) {
    const content = {
      type: 'AdaptiveCard',
      version: '1.4',
      body: [
        plain(title, { weight: 'Bolder', size: 'Medium' }),
        ...text
          .split('\n')
          .filter(Boolean)
          .slice(0, MAX_LINES)
          .map((part) => plain(part)),
      ],
      actions: [{ type: 'Action.OpenUrl', title: 'Open in Parapet', url: link }],
    };
    const attachments = [{ contentType: 'application/vnd.microsoft.card.adaptive', content }];
    return line.postJson(url, JSON.stringify({ type: 'message', attachments }));
  },
};
