import { z } from 'zod';

export const RISK_SIGNALS = {
  new_device: { label: 'New device', points: 25 },
  new_network: { label: 'New network', points: 20 },
  new_country: { label: 'New country', points: 30 },
  recent_failures: { label: 'Recent failed sign-ins', points: 25 },
} as const;
export type RiskSignal = keyof typeof RISK_SIGNALS;

export const riskSchema = z.object({
  riskScore: z.number().int().describe("From 0 to 100: the sum of its signals' points"),
  riskSignals: z.array(z.enum(Object.keys(RISK_SIGNALS) as RiskSignal[])),
});
export type Risk = z.infer<typeof riskSchema>;

export function riskOf(present: Record<RiskSignal, boolean>): Risk {
  const riskSignals = (Object.keys(RISK_SIGNALS) as RiskSignal[]).filter((name) => present[name]);
  const riskScore = riskSignals.reduce((sum, name) => sum + RISK_SIGNALS[name].points, 0);
  return { riskScore, riskSignals };
}
