import { normalDomain, parentDomains } from '../indicators/domain';
import { nameWords, spellingsOf } from './name-words';
import type { Term } from './terms';

interface NoticeText {
  title: string;
  description: string;
  domain?: string | null;
}

export interface TermMatch<T> {
  term: T;
  /** False when only the description mentions it. */
  asVictim: boolean;
}

function domainsIn(text: string): string[] {
  return text
    .replaceAll('[.]', '.')
    .split(/[^\p{L}\p{M}\p{N}._-]+|\.{2,}/u)
    .filter((word) => word.includes('.'))
    .flatMap((word) => normalDomain(word.replace(/^[.-]+/, '')) ?? []);
}

function append<V>(lists: Map<string, V[]>, key: string, value: V): void {
  lists.set(key, [...(lists.get(key) ?? []), value]);
}

/** Finds watched terms in notices, at a cost that does not grow with the number of terms. */
export class TermMatcher<T extends Term> {
  private readonly byDomain = new Map<string, T[]>();
  private readonly byFirstWord = new Map<string, { term: T; words: string[] }[]>();

  constructor(terms: readonly T[]) {
    for (const term of terms) {
      if (term.kind === 'domain') append(this.byDomain, term.term, term);
      else
        for (const words of nameWords(term.term))
          append(this.byFirstWord, words[0] ?? '', { term, words });
    }
  }

  match({ title, domain, description }: NoticeText): TermMatch<T>[] {
    const victims = new Set([...this.termsIn(title), ...this.termsIn(domain ?? '')]);
    return [...new Set([...victims, ...this.termsIn(description)])].map((term) => ({
      term,
      asVictim: victims.has(term),
    }));
  }

  private termsIn(text: string): T[] {
    return [
      ...(this.byDomain.size > 0 ? this.domainsIn(text) : []),
      ...(this.byFirstWord.size > 0 ? this.namesIn(text) : []),
    ];
  }

  private domainsIn(text: string): T[] {
    return domainsIn(text)
      .flatMap((domain) => [domain, ...parentDomains(domain)])
      .flatMap((domain) => this.byDomain.get(domain) ?? []);
  }

  private namesIn(text: string): T[] {
    // An 's may belong to the name, or only to the sentence.
    const readings = new Set([text, text.replace(/['’]s\b/gi, '')]);
    const found: T[] = [];
    for (const written of [...readings].flatMap(spellingsOf))
      for (const [at, first] of written.entries())
        for (const { term, words } of this.byFirstWord.get(first) ?? [])
          if (words.every((word, index) => written[at + index] === word)) found.push(term);
    return found;
  }
}
