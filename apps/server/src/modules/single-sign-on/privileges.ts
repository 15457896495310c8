import { CLASSIFICATIONS, roleAllows, ROLES, type GroupMapping, type User } from '@parapet/core';

export type Privileges = Pick<User, 'organisationId' | 'role' | 'organisationRoles' | 'clearance'>;

/**
 * What these groups give, or null when none is mapped. The highest role wins, and of equals, the
 * first mapping. Only the operator's staff hold roles in more than one organisation.
 */
export function privilegesOf(
  groups: string[],
  mappings: GroupMapping[],
  operatorId: string,
): Privileges | null {
  const held = mappings
    .filter(({ group }) => groups.includes(group))
    .sort((a, b) => ROLES.indexOf(b.role) - ROLES.indexOf(a.role));
  const home = held.find(({ organisationId }) => organisationId === operatorId) ?? held[0];
  if (!home) return null;

  const { organisationId, role } = home;
  const counted = held.filter(
    (mapping) => organisationId === operatorId || mapping.organisationId === organisationId,
  );
  // Lowest first, so that a client's highest role is the entry that stays.
  const raised = counted.filter((mapping) => !roleAllows(role, mapping.role)).reverse();
  return {
    organisationId,
    role,
    organisationRoles: Object.fromEntries(
      raised
        .sort((a, b) => a.organisationId.localeCompare(b.organisationId))
        .map((mapping) => [mapping.organisationId, mapping.role]),
    ),
    clearance:
      CLASSIFICATIONS.findLast((level) => counted.some(({ clearance }) => clearance === level)) ??
      home.clearance,
  };
}
