/** The kinds of source that can be added by their address alone. Others come as presets. */
export const SOURCE_KIND_LABELS = { url: 'URL', taxii: 'TAXII 2.1', misp: 'MISP feed' } as const;
export type SourceKindId = keyof typeof SOURCE_KIND_LABELS;

/** In a source's URL, stands for its key. */
export const KEY_PLACEHOLDER = '{key}';

export const SOURCE_DEFAULTS = { intervalMinutes: 60, timeoutSeconds: 300 } as const;
