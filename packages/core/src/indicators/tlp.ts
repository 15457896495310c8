import { z } from 'zod';

/** The Traffic Light Protocol 2.0, from the most open to the strictest. */
export const TLP_LEVELS = ['clear', 'green', 'amber', 'amber+strict', 'red'] as const;
export type Tlp = (typeof TLP_LEVELS)[number];

export const tlpSchema = z.enum(TLP_LEVELS, {
  error: `TLP must be one of ${TLP_LEVELS.join(', ')}`,
});

export function strictestTlp(levels: readonly (Tlp | null | undefined)[]): Tlp | null {
  return TLP_LEVELS.findLast((level) => levels.includes(level)) ?? null;
}

/** Whether something so marked may go to an audience of this level. What is unmarked may. */
export function tlpAllows(audience: Tlp, marking: Tlp | null | undefined): boolean {
  return TLP_LEVELS.indexOf(marking ?? 'clear') <= TLP_LEVELS.indexOf(audience);
}
