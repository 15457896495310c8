import { connect, isIPv6, type Socket } from 'node:net';
import type { Deadline } from './deadline';

// RFC 8305: the head start of one address over the next.
const ATTEMPT_DELAY_MS = 250;

function alternateFamilies(addresses: readonly string[]): string[] {
  const leading = addresses.filter((address) => isIPv6(address) === isIPv6(addresses[0] ?? ''));
  const other = addresses.filter((address) => !leading.includes(address));
  return addresses.flatMap((_, index) => [leading[index] ?? [], other[index] ?? []].flat());
}

/**
 * Connects to whichever address answers first. Node's own fallback gives an attempt up when the
 * next one starts, which fails distant hosts; here the earlier attempts stay in the race.
 */
export function connectToAny(
  addresses: readonly string[],
  port: number,
  deadline: Deadline,
): Promise<Socket> {
  const waiting = alternateFamilies(addresses);
  const racing = new Set<Socket>();
  let nextAttempt: NodeJS.Timeout | undefined;
  let firstError: Error | undefined;

  return new Promise((resolve, reject) => {
    function attempt(): void {
      clearTimeout(nextAttempt);
      const host = waiting.shift();
      if (!host) return racing.size === 0 ? reject(firstError) : undefined;
      const socket = deadline.own(connect({ host, port }));
      racing.add(socket);
      socket.once('connect', () => {
        racing.delete(socket);
        abandonRest();
        resolve(socket);
      });
      socket.once('error', (error) => {
        firstError ??= error;
        if (racing.delete(socket)) attempt();
      });
      // Still in the race when it closes: the deadline did that.
      socket.once('close', () => racing.has(socket) && abandonRest());
      if (waiting.length > 0) nextAttempt = setTimeout(attempt, ATTEMPT_DELAY_MS);
    }

    function abandonRest(): void {
      clearTimeout(nextAttempt);
      for (const socket of racing) socket.destroy();
      racing.clear();
    }

    attempt();
  });
}
