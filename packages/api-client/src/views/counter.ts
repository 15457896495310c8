export interface Reading {
  value: string;
  note: string;
}

/** One of the figures at the top of a page. */
export interface Counter<Summary> {
  label: string;
  /** The list that holds the rows behind it, and the query that finds them. */
  rows: { tab: string; q?: string; sort?: string };
  read(summary: Summary): Reading;
}
