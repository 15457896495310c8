import { countBy, eventsOfRow, huntView, pipesOf, valuesOf } from '@parapet/api-client';
import {
  api,
  fieldIs,
  mayCall,
  narrowHunt,
  splitHunt,
  type HuntRow,
  type SavedHunt,
} from '@parapet/core';
import { useState, type ReactElement } from 'react';
import { bind, type Binding } from '../../ui/keys/key-table';
import { ListBrowser, type ListState } from '../../ui/list-browser';
import { useShell } from '../../ui/shell-context';
import type { ScreenProps } from '../../ui/space';
import { useVisit } from '../../ui/visit';
import { EventDetails } from './event-details';
import { newHuntForm } from './hunt-form';
import { Tail } from './tail';

const PERIODS = [null, '1h', '24h', '7d', '30d'];
const NOT_WORTH_A_PIVOT = /^(@timestamp|event\.(id|ingested|original)|message|organisationId)$/;

interface HuntProps extends ScreenProps {
  saved?: SavedHunt;
  onBack?: () => void;
}

export function Hunt({ size, saved, onBack }: HuntProps): ReactElement {
  const { identity, fill, choose } = useShell();
  const { filter } = useVisit();
  const [q, setQ] = useState(saved?.query ?? filter);
  const [since, setSince] = useState(saved?.since ?? null);
  const [isFollowing, setIsFollowing] = useState(false);
  const { conditions } = splitHunt(q);
  const groupings = pipesOf(q)?.groupings ?? [];
  const isGrouped = groupings.length > 0;

  function pivot(row: HuntRow, apply: (q: string) => void): void {
    const options = Object.keys(row)
      .filter((field) => !NOT_WORTH_A_PIVOT.test(field))
      .flatMap((field) =>
        valuesOf(row, field).map((value) => ({ field, is: fieldIs(field, value) })),
      )
      .map(({ field, is }) => ({
        label: is,
        pick: () =>
          choose({
            title: 'Pivot',
            question: is,
            options: [
              { label: 'Filter for it', pick: () => apply(narrowHunt(q, is)) },
              { label: 'Filter it out', pick: () => apply(narrowHunt(q, `not ${is}`)) },
              { label: 'Hunt it alone', pick: () => apply(is) },
              { label: `Count by ${field}`, pick: () => apply(countBy(conditions, field)) },
            ],
          }),
      }));
    choose({ title: 'Pivot', question: 'On which value?', options });
  }

  function keys({ item, applyFilter }: ListState<HuntRow>): Binding[] {
    const toRow = (row: HuntRow): Binding =>
      isGrouped
        ? bind('rowEvents', () => applyFilter(eventsOfRow(q, row)))
        : bind('pivot', () => pivot(row, applyFilter));
    return [
      ...(item ? [toRow(item)] : []),
      bind('follow', () => setIsFollowing(true)),
      bind('window', () => setSince(PERIODS[PERIODS.indexOf(since) + 1] ?? null)),
      ...(mayCall(identity, api.savedHunts.create)
        ? [bind('saveHunt', () => fill(newHuntForm(q, since)))]
        : []),
      ...(onBack ? [bind('back', onBack)] : []),
    ];
  }

  if (isFollowing) return <Tail q={conditions} size={size} onBack={() => setIsFollowing(false)} />;
  const view = huntView(q, saved?.columns);
  return (
    <ListBrowser
      view={view}
      title={`${saved?.name ?? view.title}${since ? ` since ${since}` : ''}`}
      query={{ since: since ?? undefined }}
      filter={{ text: q, set: setQ, example: 'source.ip:203.0.113.0/24 | top user.name' }}
      Details={isGrouped ? undefined : EventDetails}
      keys={keys}
      size={size}
    />
  );
}
