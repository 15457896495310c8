export const SERVICE_STATES = ['up', 'degraded', 'down', 'maintenance', 'unknown'] as const;
export type ServiceState = (typeof SERVICE_STATES)[number];

export const OVERALL_STATES = [...SERVICE_STATES, 'partial'] as const;
export type OverallState = (typeof OVERALL_STATES)[number];

/** `up` only when there is something to judge, and all of it is known to be up. */
export function overallState(states: readonly ServiceState[]): OverallState {
  if (states.includes('down')) return states.every((one) => one === 'down') ? 'down' : 'partial';
  const gravestFirst = ['degraded', 'unknown', 'maintenance', 'up'] as const;
  return gravestFirst.find((state) => states.includes(state)) ?? 'unknown';
}
