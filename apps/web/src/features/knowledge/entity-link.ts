import { LOOKUP_PARAMETER } from '../../ui/observable';
import { useUrlState } from '../../ui/url-state';

/** The URL parameter that opens an actor, a campaign or any other entity, on any page. */
export const ENTITY_PARAMETER = 'entity';

/** Each takes the place of the panel that is open, to which Back returns. */
export function useOpen(): { entity: (id: string) => void; indicator: (value: string) => void } {
  const url = useUrlState();
  return {
    entity: (id) => url.set({ [ENTITY_PARAMETER]: id, [LOOKUP_PARAMETER]: null }),
    indicator: (value) => url.set({ [ENTITY_PARAMETER]: null, [LOOKUP_PARAMETER]: value }),
  };
}
