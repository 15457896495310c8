import { columnFacts, type View } from '@parapet/api-client';
import type { Endpoint } from '@parapet/core';
import type { ComponentType, ReactElement } from 'react';
import { DetailsPanel, type DetailsProps } from './details-panel';
import { ListBrowser } from './list-browser';
import type { ScreenProps } from './space';

/** Somewhere that `:` leads. */
export interface NamedView {
  name: string;
  aliases?: readonly string[];
  /** What it holds, in a few words, for the list that `:` offers. */
  about: string;
  /** The page of the web console that shows the same. */
  web: string;
  /** What that page puts before this list's URL parameters. */
  webPrefix?: string;
  /** Offered only to those who may read this list. */
  list?: View;
  /** A call that they must be allowed besides. */
  needs?: Endpoint;
  /** Other lists that a key leads to from here. */
  holds?: readonly View[];
  Screen: ComponentType<ScreenProps>;
}

export type Listed = Pick<NamedView, 'list' | 'Screen'>;

/** A list with no keys of its own. Without `Details`, Enter shows a row's columns uncut. */
export function browse<Item>(
  list: View<Item>,
  Details?: ComponentType<DetailsProps<Item>>,
): Listed {
  function Columns({ item, ...place }: DetailsProps<Item>): ReactElement {
    const details = { title: list.title, fields: columnFacts(list, item) };
    return <DetailsPanel title="Details" details={details} {...place} />;
  }
  return {
    list,
    Screen: ({ size }) => <ListBrowser view={list} Details={Details ?? Columns} size={size} />,
  };
}
