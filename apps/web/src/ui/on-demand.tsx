import { useEffect, type ComponentType, type ReactElement } from 'react';
import { Loading } from './states';
import { createStore } from './store';

export interface Preloadable {
  /** Fetches the code ahead of its use. A failure is thrown where the component is shown. */
  preload: () => Promise<void>;
}

/**
 * A component whose code is fetched when it is first wanted. Unlike `lazy`, it appears as soon as
 * the code is there: React keeps a Suspense fallback in view for 300 ms.
 */
export function onDemand<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
): ComponentType<Props> & Preloadable {
  const code = createStore<{ default?: ComponentType<Props>; error?: unknown }>({});
  const preload = (): Promise<void> => load().then(code.set, (error) => code.set({ error }));

  function OnDemand(props: Props): ReactElement {
    const { default: Component, error } = code.useValue();
    useEffect(() => void preload(), []);
    if (error) throw error;
    return Component ? <Component {...props} /> : <Loading />;
  }
  return Object.assign(OnDemand, { preload });
}
