import { useSearchParams } from 'react-router-dom';

type Changes = Record<string, string | null>;

export interface UrlState {
  /** The empty string when the parameter is absent. */
  get: (name: string) => string;
  /** An empty or null value removes its parameter. */
  set: (changes: Changes) => void;
}

/** Tab, filter and selection live in the URL, so a link or a reload shows the same thing. */
export function useUrlState(): UrlState {
  const [params, setParams] = useSearchParams();
  return {
    get: (name) => params.get(name) ?? '',
    set(changes) {
      // The address bar is ahead of `params` while a navigation is still rendering.
      const next = new URLSearchParams(window.location.search);
      for (const [name, value] of Object.entries(changes)) {
        if (value) next.set(name, value);
        else next.delete(name);
      }
      setParams(next);
    },
  };
}

interface Choice {
  id: string;
}

/** One of a fixed set of choices. The first is the default, and stays out of the URL. */
export function useUrlChoice<Choices extends readonly [Choice, ...Choice[]]>(
  name: string,
  choices: Choices,
): [Choices[number], (id: string) => void] {
  const url = useUrlState();
  const chosen = choices.find(({ id }) => id === url.get(name)) ?? choices[0];
  return [chosen, (id) => url.set({ [name]: id === choices[0].id ? null : id })];
}
