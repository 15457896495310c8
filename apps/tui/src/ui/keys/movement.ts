import { bind, type Binding } from './key-table';

/** The keys that move through rows or lines. `moveTo` keeps the position within bounds. */
export function movementKeys(at: number, page: number, moveTo: (to: number) => void): Binding[] {
  return [
    bind('up', () => moveTo(at - 1)),
    bind('down', () => moveTo(at + 1)),
    bind('pageUp', () => moveTo(at - page)),
    bind('pageDown', () => moveTo(at + page)),
    bind('first', () => moveTo(0)),
    bind('last', () => moveTo(Infinity)),
  ];
}
