import { useStdin } from 'ink';
import {
  createContext,
  use,
  useEffect,
  useId,
  useLayoutEffect,
  useState,
  useSyncExternalStore,
  type ReactElement,
  type ReactNode,
} from 'react';
import { KeyReader } from './key-presses';
import { KeyRouter, type KeysInUse, type Layer } from './key-router';
import type { Binding } from './key-table';

const RouterContext = createContext(new KeyRouter(() => {}));

export function KeyProvider({ children }: { children: ReactNode }): ReactElement {
  const [handled, setHandled] = useState(0);
  const [router] = useState(() => new KeyRouter(() => setHandled((count) => count + 1)));
  useEffect(() => router.handleNext(), [router, handled]);
  const { stdin } = useStdin();
  useLayoutEffect(() => {
    const reader = new KeyReader();
    const take = (input: string): void => router.press(reader.read(input));
    stdin.on('data', take);
    return () => void stdin.off('data', take);
  }, [stdin, router]);
  return <RouterContext value={router}>{children}</RouterContext>;
}

/** Binds keys for as long as the component is there. The footer and the help follow. */
export function useKeys(bindings: readonly Binding[], options?: Omit<Layer, 'bindings'>): void {
  const router = use(RouterContext);
  const id = useId();
  useLayoutEffect(() => router.setLayer(id, { ...options, bindings }));
  useLayoutEffect(() => () => router.setLayer(id, null), [router, id]);
}

export function useKeysInUse(): KeysInUse {
  const { subscribe, snapshot } = use(RouterContext);
  return useSyncExternalStore(subscribe, snapshot);
}
