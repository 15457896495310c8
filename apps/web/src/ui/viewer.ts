import { mayCall, type Endpoint, type Identity } from '@parapet/core';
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

export function useMay(): (need: Need) => boolean {
  const { identity, seesAll } = useViewer();
  return (need) => {
    // Something new (201 or 202) must belong to one organisation, so not while all are in view.
    const needsOwner = need.status !== undefined && need.access !== 'operator';
    return mayCall(identity, need) && !(seesAll && needsOwner);
  };
}
