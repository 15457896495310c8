import { actorsView, softwareView, tacticName, techniquesView } from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import { api, quoteQueryValue } from '@parapet/core';
import type { ReactElement } from 'react';
import { Button } from '../../ui/button';
import { Chip, Chips } from '../../ui/chip';
import { Muted, Stack } from '../../ui/layout';
import { Segments } from '../../ui/segments';
import { useUrlChoice, useUrlState } from '../../ui/url-state';
import { useOpen } from './entity-link';
import { EntityList } from './entity-list';

const KINDS = [
  { id: 'actors', label: 'Actors' },
  { id: 'techniques', label: 'Techniques' },
  { id: 'software', label: 'Software' },
] as const;
const ATTACK_ID = /^[TGS]\d{4}(?:\.\d{3})?$/i;

function Tactics(): ReactElement {
  const url = useUrlState();
  const tactics = useCall(api.knowledge.summary).data?.tactics ?? [];
  return (
    <Chips>
      {tactics.map(({ name, count }) => {
        const q = `tactics:${quoteQueryValue(name)}`;
        const chosen = url.get('q') === q;
        return (
          <Chip key={name} aria-pressed={chosen} onClick={() => url.set({ q: chosen ? null : q })}>
            {tacticName(name)} <Muted>{count}</Muted>
          </Chip>
        );
      })}
    </Chips>
  );
}

/** Actors, techniques and software, one kind at a time. */
export function Catalogue(): ReactElement {
  const url = useUrlState();
  const open = useOpen();
  const [kind] = useUrlChoice('kind', KINDS);
  const typed = url.get('q').trim();
  const toolbar = (
    <>
      {/* A revoked id is in no list, yet leads to its successor. */}
      {ATTACK_ID.test(typed) && <Button onClick={() => open.entity(typed)}>Open {typed}</Button>}
      <Segments
        label="Kind"
        choices={KINDS}
        value={kind.id}
        onChange={(id) => url.set({ kind: id === KINDS[0].id ? null : id, q: null, sort: null })}
      />
    </>
  );
  const { view, example } = {
    actors: { view: actorsView, example: 'aliases:bear or targets:energy' },
    techniques: { view: techniquesView, example: 'T1566 or name:phishing' },
    software: { view: softwareView, example: 'type:tool' },
  }[kind.id];
  return (
    <Stack>
      {kind.id === 'techniques' && <Tactics />}

      <EntityList view={view as typeof softwareView} example={example} toolbar={toolbar} />
    </Stack>
  );
}
