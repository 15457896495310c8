import { SECOND } from '@parapet/core';
import { useEffect, useState } from 'react';

const TICK_MS = 15 * SECOND;

/** Fresh enough for ages that are told in minutes. */
export function useNow(): Date {
  const [now, setNow] = useState(() => new Date());
  useEffect(() => {
    const timer = setInterval(() => setNow(new Date()), TICK_MS);
    return () => clearInterval(timer);
  }, []);
  return now;
}
