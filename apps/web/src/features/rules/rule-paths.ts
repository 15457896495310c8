export const RULE_PARAMETER = 'rule';
export const EDIT_PARAMETER = 'edit';
/** No rule has these ids. */
export const NEW_RULE = '*';
export const NEW_YARA_RULE = '*yara';

export const editorPath = (id: string): string =>
  `/rules?${new URLSearchParams({ [EDIT_PARAMETER]: id })}`;

export const rulesPath = (q: string): string => `/rules?${new URLSearchParams({ q })}`;
