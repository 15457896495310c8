import { useMemo, useState } from 'react';
import type { NamedView } from '../ui/named-view';
import type { Visit } from '../ui/visit';

/** Each visit keeps its rows in memory. */
const MAX_VISITS = 10;

type Step = Omit<Visit, 'hasWayBack'>;

export interface TrailMoves {
  /** Esc leads back from there to here. */
  push: (view: NamedView, filter?: string) => void;
  /** Begins a new trail. */
  restart: (view: NamedView) => void;
  back: () => void;
}

/** The views that led to this one, oldest first. */
export function useTrail(start: Omit<Step, 'id'>): [Visit[], TrailMoves] {
  const [steps, setSteps] = useState<Step[]>([{ ...start, id: 0 }]);
  const moves = useMemo((): TrailMoves => {
    const after = (before: Step[], view: NamedView, filter = ''): Step => ({
      view,
      filter,
      id: (before.at(-1)?.id ?? 0) + 1,
    });
    return {
      push: (view, filter) =>
        setSteps((before) => [...before, after(before, view, filter)].slice(-MAX_VISITS)),
      restart: (view) => setSteps((before) => [after(before, view)]),
      back: () => setSteps((before) => (before.length > 1 ? before.slice(0, -1) : before)),
    };
  }, []);
  const visits = useMemo(() => steps.map((step, at) => ({ ...step, hasWayBack: at > 0 })), [steps]);
  return [visits, moves];
}
