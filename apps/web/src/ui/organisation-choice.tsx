import { ApiProvider, useClient } from '@parapet/api-client/react';
import type { Identity } from '@parapet/core';
import { Building2 } from 'lucide-react';
import { useMemo, useState, type ReactElement, type ReactNode } from 'react';
import { Button } from './button';
import { Row } from './layout';
import { Notice } from './notice';
import { organisationsFor, useViewer, ViewerContext, type Need } from './viewer';

type Grant = Identity['organisations'][number];

/** Asks whose something new is, among the organisations where the viewer may add it. */
export function OrganisationChoice(props: {
  needs: Need;
  onChoose: (organisation: Grant) => void;
}): ReactElement {
  return (
    <>
      <p>Which organisation is this for?</p>
      <Row>
        {organisationsFor(useViewer(), props.needs).map((organisation) => (
          <Button
            key={organisation.id}
            icon={Building2}
            onClick={() => props.onChoose(organisation)}
          >
            {organisation.name}
          </Button>
        ))}
      </Row>
    </>
  );
}

/** Asks first; then its children see, and call, that organisation alone. */
export function InChosenOrganisation(props: { needs: Need; children: ReactNode }): ReactElement {
  const { identity } = useViewer();
  const everyones = useClient();
  const [organisation, choose] = useState<Grant | null>(null);
  const client = useMemo(
    () => everyones.with({ organisation: organisation?.id }),
    [everyones, organisation],
  );
  if (!organisation) return <OrganisationChoice needs={props.needs} onChoose={choose} />;
  return (
    <ApiProvider client={client}>
      <ViewerContext
        value={{ identity: { ...identity, organisation, role: organisation.role }, seesAll: false }}
      >
        <Notice tone="neutral" icon={Building2}>
          For <strong>{organisation.name}</strong>
        </Notice>
        {props.children}
      </ViewerContext>
    </ApiProvider>
  );
}
