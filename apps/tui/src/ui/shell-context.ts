import type { Identity } from '@parapet/core';
import { createContext, use } from 'react';
import type { Line } from '../text/line';
import type { Choice } from './choice';
import type { FormSpec } from './form-fields';

/** What the frame around a screen does for it. */
export interface ShellServices {
  identity: Identity;
  /** Shows a view by its name in `screens.ts`. Esc then leads back to this one, as it was left. */
  goTo: (view: string, options?: { filter?: string }) => void;
  choose: (choice: Choice) => void;
  /** Shows a form in place of the screen, until it is saved or given up. */
  fill: (form: FormSpec) => void;
  /** Shows a line in the footer for a moment. */
  notify: (notice: Line | null) => void;
}

export const ShellContext = createContext<ShellServices | null>(null);

export function useShell(): ShellServices {
  const services = use(ShellContext);
  if (!services) throw new Error('useShell needs a Shell above it');
  return services;
}
