import { useLocation } from 'react-router-dom';

/** What the last page said as it sent someone to a sign-in page. */
interface Arrival {
  /** Already typed there. */
  userId?: string;
  /** Their session ended. */
  ended?: boolean;
  /** They are signed in, and must prove it afresh. */
  again?: boolean;
}

export function useArrival(): Arrival {
  return (useLocation().state as Arrival | null) ?? {};
}
