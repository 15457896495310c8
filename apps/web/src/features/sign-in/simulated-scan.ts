import { CAPTURE_TIME, SECOND, type SimulatedScan } from '@parapet/core';

const QUALITY = { least: 95, most: 99 };
const LATENCY_MS = { least: 20, most: 69 };

function randomIn({ least, most }: typeof QUALITY): number {
  return least + Math.floor(Math.random() * (most - least + 1));
}

export const simulatedLatency = (): number => randomIn(LATENCY_MS);

/** Stands in for a passkey. The server takes it in demo mode alone. */
export function simulatedScan(): Promise<SimulatedScan> {
  return Promise.resolve({
    template: 'simulated',
    quality: randomIn(QUALITY),
    timestamp: Date.now(),
  });
}

/** As slow as a real capture, so that each step can be watched. */
export async function slowSimulatedScan(): Promise<SimulatedScan> {
  await new Promise((resolve) => setTimeout(resolve, CAPTURE_TIME + SECOND));
  return simulatedScan();
}
