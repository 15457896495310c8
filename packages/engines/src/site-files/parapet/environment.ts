import { visit } from 'yaml';
import { DamagedFile } from '../../text/read-report';
import { keysOn, parseYaml, type Yaml } from '../yaml-text';

const TAG = '!env';
const SECRET_KEYS = ['authSecret', 'headers', 'body', 'pushToken'];

interface Variable {
  name: string;
  line: number;
  range: [number, number];
  isInSecret: boolean;
}

export function variableNodes({ document, lineAt }: Yaml): Variable[] {
  const found: Variable[] = [];
  visit(document, {
    Scalar(_, { tag, source = '', range }, path) {
      if (tag !== TAG || !range) return;
      const isInSecret = keysOn(path).some((key) => SECRET_KEYS.includes(key));
      found.push({ name: source, line: lineAt(range[0]), range: [range[0], range[1]], isInSecret });
    },
  });
  return found;
}

/** Puts the variable's value in place of each `!env NAME`, and every line keeps its number. */
export function supplySecrets(
  text: string,
  environment: Record<string, string | undefined>,
): { text: string; used: string[] } {
  const variables = text.includes(TAG) ? variableNodes(parseYaml(text)) : [];
  let [filled, done] = ['', 0];
  for (const { name, line, range, isInSecret } of variables) {
    const value = environment[name];
    if (!isInSecret)
      throw new DamagedFile(`Line ${line}: ${TAG} is only for ${SECRET_KEYS.join(', ')}`);
    if (!value) throw new DamagedFile(`Line ${line}: the variable ${name} is not set, or is empty`);
    const before = text.slice(done, range[0]);
    const tagAt = before.lastIndexOf(TAG);
    filled += before.slice(0, tagAt) + before.slice(tagAt + TAG.length) + JSON.stringify(value);
    done = range[1];
  }
  return { text: filled + text.slice(done), used: [...new Set(variables.map(({ name }) => name))] };
}
