import { narrowHunt, type Endpoint, type ItemOf, type ListEndpoint } from '@parapet/core';
import type { ApiClient } from '../client';
import type { Cell } from './cell';

export interface Column<Item> {
  title: string;
  cell(item: Item): Cell;
  /** The list field that sorts by this column. */
  sort?: string;
  /** `main` takes the spare width; `low` goes first when there is too little. */
  priority?: 'main' | 'low';
  /** A terminal cuts it to as few characters as this, rather than drop other columns. */
  narrowest?: number;
}

export interface RowAction<Item> {
  label: string;
  /** For where the label has no room. */
  short?: string;
  /** The key that runs it in the consoles. */
  key: string;
  /** Decides who is offered the action. */
  endpoint: Endpoint;
  applies?(item: Item): boolean;
  /** A question that names what would be lost. */
  confirm?(item: Item): string;
  /** Offered once this one is done, if it applies. */
  next?: RowAction<Item>;
  /** Returns a sentence that says what happened. */
  run(client: ApiClient, item: Item): Promise<string>;
}

/** A list, described once for the web table, the terminal table, the CLI and exports. */
export interface View<Item = unknown, E extends ListEndpoint = ListEndpoint> {
  title: string;
  endpoint: E;
  /** A query that keeps the view to some of the endpoint's rows. */
  only?: string;
  id(item: Item): string;
  empty: { title: string; hint: string; command?: string };
  /** Why a query may find nothing, where that is not plain. */
  unmatched?: string;
  /** Rejects a typed query that must not be sent. */
  vet?: (typed: string) => Promise<void>;
  columns: readonly Column<Item>[];
  actions?: readonly RowAction<Item>[];
}

export function defineView<E extends ListEndpoint>(view: View<ItemOf<E>, E>): View<ItemOf<E>, E> {
  return view;
}

export function columnFacts<Item>(view: View<Item>, item: Item): Record<string, Cell> {
  return Object.fromEntries(view.columns.map((column) => [column.title, column.cell(item)]));
}

/** The `q` to send for what someone typed into a view's filter. */
export function viewQuery({ only }: Pick<View, 'only'>, typed = ''): string | undefined {
  if (!only) return typed || undefined;
  return typed.trim() ? narrowHunt(only, `(${typed})`) : only;
}
