import { ruleKindOf } from '@parapet/core';

export const DETECTION_RULE_LICENCE =
  'Detection Rule License 1.1, https://github.com/SigmaHQ/Detection-Rule-License';
export const BUILT_IN_LICENCE = 'Apache License 2.0, https://www.apache.org/licenses/LICENSE-2.0';

const NOTICE = /^(?:#|\/\/) Licence: (.{1,300})$/m;

/** The head of an export. A file of SigmaHQ's that was imported alone does not say whose it is. */
export const EXPORT_NOTICE = `# Each rule names its author, and its licence where that is known. Keep both when you share it.
# Rules from SigmaHQ (https://github.com/SigmaHQ/sigma) are under the
# ${DETECTION_RULE_LICENCE}
`;

/** So that a rule keeps its licence through copies, exports and imports. */
export function withNotice(text: string, licence: string | null): string {
  if (!licence || NOTICE.test(text)) return text;
  const comment = ruleKindOf(text) === 'yara' ? '//' : '#';
  return `${text.trimEnd()}\n${comment} Licence: ${licence.replaceAll(/\s+/g, ' ')}\n`;
}

export const noticeIn = (text: string): string | undefined => NOTICE.exec(text)?.[1];
