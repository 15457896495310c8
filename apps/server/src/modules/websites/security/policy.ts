export interface Policy {
  /** Each directive with its sources, in lower case. */
  directives: ReadonlyMap<string, readonly string[]>;
  repeated: string[];
}

/** Two policies may come as two headers or as one with a comma; both are in force either way. */
export function parsePolicies(texts: readonly string[]): Policy[] {
  return texts
    .flatMap((text) => text.toLowerCase().split(','))
    .map(parsePolicy)
    .filter(({ directives }) => directives.size > 0);
}

function parsePolicy(text: string): Policy {
  const directives = new Map<string, string[]>();
  const repeated: string[] = [];
  for (const directive of text.split(';')) {
    const [name, ...sources] = directive.trim().split(/\s+/);
    if (!name) continue;
    if (directives.has(name)) repeated.push(name);
    else directives.set(name, sources);
  }
  return { directives, repeated };
}

export const isNonceOrHash = (source: string): boolean =>
  /^'(nonce|sha256|sha384|sha512)-/.test(source);

/** What a current browser obeys for the directive. Undefined when the policy leaves it open. */
function sourcesFor({ directives }: Policy, name: string): readonly string[] | undefined {
  const fallback = name.endsWith('-src') ? directives.get('default-src') : undefined;
  const sources = directives.get(name) ?? fallback;
  if (!sources?.some(isNonceOrHash)) return sources;
  const withoutInline = sources.filter((source) => source !== "'unsafe-inline'");
  return name === 'script-src' && sources.includes("'strict-dynamic'")
    ? withoutInline.filter((source) => source.startsWith("'"))
    : withoutInline;
}

/** The sources of each policy that limits the directive. Content must pass every one. */
export function limitsOn(policies: readonly Policy[], name: string): (readonly string[])[] {
  return policies.map((policy) => sourcesFor(policy, name)).filter((list) => list !== undefined);
}
