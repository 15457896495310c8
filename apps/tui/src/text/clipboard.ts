import { formatBytes } from '@parapet/core';

/** Terminals drop a longer sequence without a word: 100,000 characters is the common limit. */
const MAX_COPIED_BYTES = 74_000;

/** OSC 52, which asks the terminal to set the clipboard of the machine that it runs on. */
export function clipboardSequence(text: string, env: NodeJS.ProcessEnv): string {
  const bytes = Buffer.from(text);
  if (bytes.length > MAX_COPIED_BYTES)
    throw new Error(
      `Not copied: that is ${formatBytes(bytes.length)}, and terminals take ${formatBytes(MAX_COPIED_BYTES)}`,
    );
  const sequence = `\x1b]52;c;${bytes.toString('base64')}\x07`;
  // tmux passes on the first with `set-clipboard on`, and the second with `allow-passthrough on`.
  return env.TMUX ? `${sequence}\x1bPtmux;\x1b${sequence}\x1b\\` : sequence;
}
