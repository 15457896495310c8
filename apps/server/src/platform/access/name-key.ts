/** Names that differ only in case or Unicode form are the same name. */
export function nameKey(name: string): string {
  return name.trim().normalize('NFKC').toLowerCase();
}
