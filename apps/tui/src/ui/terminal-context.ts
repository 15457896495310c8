import { createContext, use } from 'react';

/** What a screen may do with the terminal besides drawing on it. */
export interface TerminalServices {
  /**
   * Gives the terminal back as it was found while `work` runs, for a program that is spawned with
   * `stdio: 'inherit'`. The console keeps listening to the server, and is drawn again afterwards.
   */
  lend: <Result>(work: () => Promise<Result>) => Promise<Result>;
  /** Writes an escape sequence that draws nothing, such as OSC 52. It is sent unchecked. */
  send: (sequence: string) => void;
}

export const TerminalContext = createContext<TerminalServices | null>(null);

export function useTerminal(): TerminalServices {
  const services = use(TerminalContext);
  if (!services) throw new Error('useTerminal needs a TerminalContext above it');
  return services;
}
