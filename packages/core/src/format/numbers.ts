/** Groups thousands without `Intl`, which takes longer to load than a short command takes to run. */
export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function pluralise(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

/** Rounds down, so that 99.999 never reads as 100%. */
export function formatPercent(percent: number): string {
  return `${Math.floor(percent * 100 + 1e-6) / 100}%`;
}

const BYTE_UNITS = ['B', 'kB', 'MB', 'GB', 'TB'];

export function formatBytes(bytes: number): string {
  const step = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), BYTE_UNITS.length - 1);
  return `${Number((bytes / 1000 ** step).toFixed(1))} ${BYTE_UNITS[step]}`;
}
