import { SECOND } from '@parapet/core';
import { useEffect, useState } from 'react';

const TICK_MS = 15 * SECOND;

/** By default, fresh enough for ages that are told in minutes. */
export function useNow(tickMs = TICK_MS): Date {
  const [now, setNow] = useState(() => new Date());
  useEffect(() => {
    const timer = setInterval(() => setNow(new Date()), tickMs);
    return () => clearInterval(timer);
  }, [tickMs]);
  return now;
}
