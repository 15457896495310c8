// Apart from the schemas, so that the public status page draws uptime without loading them.
export interface UptimeTotals {
  upMs: number;
  downMs: number;
}

/** Null when nothing was observed. */
export function uptimePercent({ upMs, downMs }: UptimeTotals): number | null {
  return upMs + downMs > 0 ? (100 * upMs) / (upMs + downMs) : null;
}
