import { createContext, use, useLayoutEffect } from 'react';
import type { NamedView } from './named-view';

/** One step of the trail that Esc leads back along. */
export interface Visit {
  id: number;
  view: NamedView;
  /** What its list starts filtered by. */
  filter: string;
  /** Esc leads to another view. */
  hasWayBack: boolean;
}

export const VisitContext = createContext<Visit | null>(null);
export const CrumbContext = createContext<(crumb: string | null) => void>(() => {});

export function useVisit(): Visit {
  const visit = use(VisitContext);
  if (!visit) throw new Error('useVisit needs a Shell above it');
  return visit;
}

/** Ends the breadcrumbs with what has been opened within a view. */
export function useCrumb(crumb: string | null): void {
  const setCrumb = use(CrumbContext);
  useLayoutEffect(() => {
    if (crumb === null) return undefined;
    setCrumb(crumb);
    return () => setCrumb(null);
  }, [crumb, setCrumb]);
}
