import { eventsOfRow, huntView, pipesOf } from '@parapet/api-client';
import {
  api,
  eventFieldsOf,
  mayCall,
  splitHunt,
  type HuntRow,
  type SavedHunt,
} from '@parapet/core';
import { useState, type ReactElement } from 'react';
import { bind, type Binding } from '../../ui/keys/key-table';
import { ListBrowser, type ListState } from '../../ui/list-browser';
import { useShell } from '../../ui/shell-context';
import type { ShownValue } from '../../ui/shown-values';
import type { ScreenProps } from '../../ui/space';
import { useVisit } from '../../ui/visit';
import { EventDetails } from './event-details';
import { eventValues } from './event-values';
import { newHuntForm } from './hunt-form';
import { Tail } from './tail';
import { useHuntPrompt } from './use-hunt-prompt';

const PERIODS = [null, '1h', '24h', '7d', '30d'];

interface HuntProps extends ScreenProps {
  saved?: SavedHunt;
  onBack?: () => void;
}

export function Hunt({ size, saved, onBack }: HuntProps): ReactElement {
  const { identity, fill } = useShell();
  const { filter } = useVisit();
  const [q, setQ] = useState(saved?.query ?? filter);
  const [since, setSince] = useState(saved?.since ?? null);
  const [isFollowing, setIsFollowing] = useState(false);
  const { conditions } = splitHunt(q);
  const groupings = pipesOf(q)?.groupings ?? [];
  const isGrouped = groupings.length > 0;
  const prompt = useHuntPrompt(since ?? undefined);
  const pivotOn = (row: HuntRow): ShownValue[] =>
    eventValues(row).filter(({ label }) => !isGrouped || eventFieldsOf(groupings).includes(label));

  function keys({ item, applyFilter }: ListState<HuntRow>): Binding[] {
    return [
      ...(item && isGrouped ? [bind('rowEvents', () => applyFilter(eventsOfRow(q, item)))] : []),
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
      hunt={{ text: q, set: setQ, prompt }}
      pivotOn={pivotOn}
      Details={isGrouped ? undefined : EventDetails}
      keys={keys}
      size={size}
    />
  );
}
