import { isCharacter, type Press } from './key-presses';
import type { Binding, Key } from './key-table';

export interface Layer {
  bindings: readonly Binding[];
  /** Keeps every key from the layers that are not modal. */
  modal?: boolean;
  /** Takes only the keys that no other layer is bound to. */
  fallback?: boolean;
  onText?: (text: string) => void;
}

export interface KeysInUse {
  /** Those that work now. */
  active: readonly Key[];
  /** Those that work when no dialog is open. */
  screen: readonly Key[];
}

/** How long keys that were typed ahead wait for the server's answer to the one before. */
export const LONGEST_HOLD_MS = 10_000;

/** Without those whose key an earlier one takes, so that the footer and the help tell the truth. */
function bindingsOf(layers: Layer[]): Binding[] {
  const taken = new Set<string>();
  return layers
    .flatMap(({ bindings }) => bindings)
    .filter(({ keys }) => {
      const isFree = keys.some((key) => !taken.has(key));
      for (const key of keys) taken.add(key);
      return isFree;
    });
}

/** Hands each key press to whoever is bound to it, and tells the footer and the help who that is. */
export class KeyRouter {
  private readonly layers = new Map<string, Layer>();
  private readonly listeners = new Set<() => void>();
  private readonly waiting: Press[] = [];
  private isSettling = false;
  private stopHolding?: () => void;
  private inUse: KeysInUse = { active: [], screen: [] };

  /** `onHandled` must lead to `handleNext` once what the key did has been drawn. */
  constructor(private readonly onHandled: () => void) {}

  readonly snapshot = (): KeysInUse => this.inUse;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  setLayer(id: string, layer: Layer | null): void {
    if (layer) this.layers.set(id, layer);
    else this.layers.delete(id);
    const inUse = { active: bindingsOf(this.listening()), screen: bindingsOf(this.beneath()) };
    if (JSON.stringify(inUse) === JSON.stringify(this.inUse)) return;
    this.inUse = inUse;
    for (const listener of this.listeners) listener();
  }

  press(presses: readonly Press[]): void {
    if (presses[0] === 'escape') this.giveUp();
    for (const press of presses) this.waiting.push(press);
    if (!this.isSettling) this.handleNext();
  }

  // One key at a time, since each may change what the next is bound to.
  handleNext(): void {
    const press = this.waiting.shift();
    this.isSettling = press !== undefined;
    if (press === undefined) return;
    const outcome = this.handle(press);
    if (outcome instanceof Promise) this.holdUntil(outcome);
    else this.onHandled();
  }

  private holdUntil(outcome: Promise<unknown>): void {
    const patience = setTimeout(() => this.giveUp(), LONGEST_HOLD_MS).unref();
    const stop = (): void => {
      if (this.stopHolding !== stop) return;
      clearTimeout(patience);
      this.stopHolding = undefined;
      this.onHandled();
    };
    this.stopHolding = stop;
    void outcome.finally(stop);
  }

  // What was typed for a dialog that has not come must not run as the keys of the list behind it.
  private giveUp(): void {
    if (this.stopHolding) this.waiting.length = 0;
    this.stopHolding?.();
  }

  private handle(press: Press): unknown {
    const layers = this.listening();
    const onText = layers[0]?.onText;
    // Outside a text field, a paste would run each of its letters as a key.
    if (typeof press !== 'string') return onText?.(press.pasted);
    if (onText && isCharacter(press)) return onText(press + this.takeText());
    const binding = bindingsOf(layers).find(({ keys }) => keys.includes(press));
    // Escape and the next key, when they arrive together, look like Alt and that key.
    const afterEscape = !binding && /^alt\+(?!left|right|up|down)(.+)/su.exec(press)?.[1];
    if (afterEscape) this.waiting.unshift('escape', afterEscape);
    return binding?.run(press);
  }

  private takeText(): string {
    const end = this.waiting.findIndex((press) => !isCharacter(press));
    return (this.waiting.splice(0, end < 0 ? this.waiting.length : end) as string[]).join('');
  }

  private beneath(): Layer[] {
    return [...this.layers.values()]
      .filter(({ modal }) => !modal)
      .sort((one, other) => Number(one.fallback ?? false) - Number(other.fallback ?? false));
  }

  private listening(): Layer[] {
    const modal = [...this.layers.values()].findLast((layer) => layer.modal);
    return modal ? [modal] : this.beneath();
  }
}
