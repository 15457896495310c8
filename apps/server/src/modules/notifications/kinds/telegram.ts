import { under, type Sender } from './sender';

export const telegram: Sender<'telegram'> = {
  send({ url, token, chat }, { title, text, link }, line) {
    const quoted = `${title}\n\n${text}`;
    return line.postJson(
      under(url, `/bot${token}/sendMessage`),
      JSON.stringify({
        chat_id: chat,
        text: `${quoted}\n${link}`,
        // Telegram finds mentions and links even in plain text, but not in a preformatted block.
        entities: [{ type: 'pre', offset: 0, length: quoted.length }],
        link_preview_options: { is_disabled: true },
      }),
    );
  },
};
