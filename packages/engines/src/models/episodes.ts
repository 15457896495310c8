const MAX_EPISODES = 3;

/** A stretch of activity with no long pause in it. */
export interface Episode {
  first: number;
  last: number;
}

/**
 * The episode that a time belongs to, stretched to hold it. Last year's file thus gets an episode of
 * its own, and is judged without upsetting today's. The latest in time is never given up.
 */
export function episodeAt<Own extends object>(
  episodes: (Episode & Own)[],
  time: number,
  pause: number,
  start: () => Own,
): Episode & Own {
  const at = episodes.findLastIndex(
    ({ first, last }) => time >= first - pause && time <= last + pause,
  );
  const [episode = Object.assign(start(), { first: time, last: time })] =
    at < 0 ? [] : episodes.splice(at, 1);
  if (episodes.length >= MAX_EPISODES) {
    episodes.splice(episodes[0] === latestOf(episodes) ? 1 : 0, 1);
  }
  episodes.push(episode);
  stretch(episode, time);
  return episode;
}

export const latestOf = <Own extends Episode>(episodes: readonly Own[]): Own | undefined =>
  episodes.toSorted((a, b) => a.last - b.last).at(-1);

export function stretch(episode: Episode, time: number): void {
  episode.first = Math.min(episode.first, time);
  episode.last = Math.max(episode.last, time);
}

/** Adds to a list that forgets its oldest items. */
export function pushWithin<Item>(list: Item[], item: Item, most: number): Item {
  list.push(item);
  if (list.length > most) list.shift();
  return item;
}

/** Adds to a set that stops growing. */
export function addWithin<Item>(list: Item[], item: Item, most: number): void {
  if (list.length < most && !list.includes(item)) list.push(item);
}

/** Finds an item or adds it. A full list forgets the item that was used longest ago. */
export function touchWithin<Item>(
  list: Item[],
  matches: (item: Item) => boolean,
  start: () => Item,
  most: number,
): Item {
  const at = list.findLastIndex(matches);
  const [item = start()] = at < 0 ? [] : list.splice(at, 1);
  return pushWithin(list, item, most);
}

/** A finding's events that have not been told of yet. */
export function untold(tally: { total: number; told: number }): number {
  const added = tally.total - tally.told;
  tally.told = tally.total;
  return added;
}
