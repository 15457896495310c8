import type { RowAction } from '@parapet/api-client';
import { useClient } from '@parapet/api-client/react';
import { api, caseName, messageOf, pluralise, type Case } from '@parapet/core';
import { span } from '../../text/line';
import { useShell } from '../../ui/shell-context';
import { useStartAction } from '../../ui/use-row-keys';
import { newCaseForm } from './case-forms';

const MOST_OFFERED = 50;

const addTo = (alertIds: string[]): RowAction<Case> => ({
  label: 'Escalate',
  key: '',
  endpoint: api.cases.addAlerts,
  async run(client, one) {
    await client.call(api.cases.addAlerts, { params: { id: one.id }, body: { alertIds } });
    return `Added to ${caseName(one)}`;
  },
});

/** Asks whether alerts go to a new case or an open one, and puts them there. */
export function useEscalate(): (alertIds: string[]) => Promise<void> {
  const client = useClient();
  const { choose, fill, notify } = useShell();
  const start = useStartAction<Case>();
  return (alertIds) => {
    return client.call(api.cases.list, { query: { sort: '-updatedAt', limit: MOST_OFFERED } }).then(
      (cases) =>
        choose({
          title: `Escalate ${pluralise(alertIds.length, 'alert')} to`,
          options: [
            { label: 'A new case', pick: () => fill(newCaseForm(alertIds)) },
            ...cases.map((one) => ({
              label: `#${one.number} ${one.title}`,
              pick: () => start(addTo(alertIds), one),
            })),
          ],
        }),
      (error: unknown) => notify([span(messageOf(error), { tone: 'critical' })]),
    );
  };
}
