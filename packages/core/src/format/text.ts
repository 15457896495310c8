/** Stands where nothing was measured, so that unknown never looks like zero. */
export const NO_VALUE = '—';

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Makes an indicator safe to paste where it might become a link. */
export function defang(value: string): string {
  const url = /^([a-z][a-z\d+.-]*:\/\/)([^/?#]*)(.*)$/is.exec(value);
  if (!url) return value.replaceAll('.', '[.]').replace('@', '[@]');
  const [, scheme = '', host = '', rest = ''] = url;
  return scheme.replace(/^http/i, 'hxxp') + host.replaceAll('.', '[.]') + rest;
}
