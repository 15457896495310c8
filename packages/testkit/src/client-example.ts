import { readFileSync } from 'node:fs';

/** The script in the client's manual, as a reader would copy it. */
export function clientExample(): string {
  const manual = readFileSync(new URL('../../../docs/api-client.md', import.meta.url), 'utf8');
  const script = /```js\n(.*?)```/s.exec(manual)?.[1];
  if (!script) throw new Error('docs/api-client.md has no example');
  return script;
}
