import { onTestFinished } from 'vitest';
import { startWebTarget, type WebTarget, type WebTargetOptions } from './web-target';

/** A web target that stops when the running test ends. */
export async function webTarget(options?: WebTargetOptions): Promise<WebTarget> {
  const target = await startWebTarget(options);
  onTestFinished(() => target.stop());
  return target;
}
