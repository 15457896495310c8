/** `crypto.randomUUID` is missing where the console is served over plain HTTP. */
function newUuid(): string {
  const digit = (): string => Math.floor(Math.random() * 16).toString(16);
  return 'xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx'.replaceAll('x', digit);
}

export function firstDraft(author: string): string {
  return `title: A retired account signed in
id: ${newUuid()}
status: experimental
author: ${JSON.stringify(author)}
description: What it means, and why it matters.
tags:
  - attack.initial-access
  - attack.t1078
logsource:
  category: authentication
detection:
  selection:
    event.outcome: success
    user.name:
      - former-colleague
  condition: selection
level: medium
`;
}

export function firstYaraDraft(author: string): string {
  return `rule Marked_Confidential
{
  meta:
    description = "What it means, and why it matters"
    author = ${JSON.stringify(author)}
    severity = "medium"
  strings:
    $mark = "not for release" nocase ascii wide
  condition:
    $mark
}
`;
}
