import { mayCall, ROLES, type Endpoint, type Identity } from '@parapet/core';
import { createContext, use } from 'react';

export interface Viewer {
  identity: Identity;
  /** Lists hold the rows of every organisation that the viewer may see. */
  seesAll: boolean;
}

export const ViewerContext = createContext<Viewer | null>(null);

export function useViewer(): Viewer {
  const viewer = use(ViewerContext);
  if (!viewer) throw new Error('useViewer works only on pages behind the sign-in');
  return viewer;
}

/** The endpoint that a control would call, as far as it decides who is offered the control. */
export type Need = Pick<Endpoint, 'access' | 'status'>;

/** Null for what the whole install shares. */
export function ownerOf(item: unknown): string | null {
  return (item as { organisationId?: string | null } | undefined)?.organisationId ?? null;
}

/** The organisations in view where the viewer's role allows a call. */
export function organisationsFor(
  { identity, seesAll }: Viewer,
  need: Need,
): Identity['organisations'] {
  return identity.organisations.filter(
    ({ id, role }) =>
      (seesAll || id === identity.organisation.id) && mayCall({ ...identity, role }, need),
  );
}

/** Roles differ between organisations, so a control that acts on an item passes that item. */
export function useMay(): (need: Need, item?: unknown) => boolean {
  const viewer = useViewer();
  return (need, item) => {
    const owner = viewer.seesAll ? ownerOf(item) : null;
    return organisationsFor(viewer, need).some(({ id }) => owner === null || id === owner);
  };
}

/** Something new (201 or 202) must belong to one organisation, though all may be in view. */
export function mustChooseOwner({ seesAll }: Viewer, { status, access }: Need): boolean {
  return seesAll && status !== undefined && ROLES.some((role) => role === access);
}
