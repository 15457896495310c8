export function huntPath(q: string): string {
  return `/threat-hunting?${new URLSearchParams({ q })}`;
}
