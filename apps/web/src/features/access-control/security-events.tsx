import { securityEventsView, VERDICT_LABELS } from '@parapet/api-client';
import { api, statusAfter, type Alert, type AlertStatusFilter, type Verdict } from '@parapet/core';
import type { ReactElement } from 'react';
import { Button } from '../../ui/button';
import { DialogButton } from '../../ui/dialog-button';
import { SelectField } from '../../ui/form/fields';
import { Form } from '../../ui/form/form';
import { useActions } from '../../ui/list/row-actions';
import { ViewList } from '../../ui/list/view-list';
import { Segments } from '../../ui/segments';
import { Empty } from '../../ui/states';
import { toast } from '../../ui/toast';
import { useUrlChoice } from '../../ui/url-state';
import { ALERT_PARAMETER, SelectedAlert } from '../alerts/alert-panel';

const STATUSES = [
  { id: 'unclosed', label: 'Unresolved' },
  { id: 'closed', label: 'Resolved' },
  { id: 'all', label: 'All' },
] as const satisfies readonly { id: AlertStatusFilter; label: string }[];

const VERDICT_MEANINGS: Record<Verdict, string> = {
  true: `${VERDICT_LABELS.true}: an attack or a misuse`,
  benign: `${VERDICT_LABELS.benign}: it happened, and was harmless`,
  false: `${VERDICT_LABELS.false}: it did not happen as described`,
};

export function NoneUnresolved(): ReactElement {
  return <Empty {...securityEventsView.empty} title="No unresolved security events" />;
}

function EventButtons({ event, open }: { event: Alert; open: () => void }): ReactElement {
  const acknowledge = useActions(securityEventsView)(event).find(
    ({ endpoint }) => endpoint === api.alerts.acknowledge,
  );

  function investigate(): void {
    void acknowledge?.run();
    open();
  }

  return (
    <>
      <Button small onClick={investigate}>
        {acknowledge ? 'Investigate' : 'View'}
      </Button>
      {statusAfter(event.status, 'close') && (
        <DialogButton
          small
          label="Resolve"
          description={event.title}
          needs={api.alerts.close}
          item={event}
        >
          {(close) => (
            <Form
              endpoint={api.alerts.close}
              params={{ id: event.id }}
              submit="Resolve"
              pending="Resolving..."
              onCancel={close}
              onDone={({ title }) => {
                close();
                toast({ title: `Resolved: ${title}` });
              }}
            >
              <SelectField
                required
                name="verdict"
                label="Verdict"
                options={{ '': 'Choose one', ...VERDICT_MEANINGS }}
              />
            </Form>
          )}
        </DialogButton>
      )}
    </>
  );
}

export function SecurityEvents(): ReactElement {
  const [{ id: status }, setStatus] = useUrlChoice('status', STATUSES);
  const empty = {
    unclosed: <NoneUnresolved />,
    closed: (
      <Empty
        title="No resolved security events"
        hint="An event is listed here once it has a verdict."
      />
    ),
    all: undefined,
  }[status];
  return (
    <>
      <ViewList
        view={securityEventsView}
        filters={{ status }}
        opens={ALERT_PARAMETER}
        example="severity >= high"
        toolbar={<Segments label="Status" choices={STATUSES} value={status} onChange={setStatus} />}
        empty={empty}
        buttons={(event, open) => <EventButtons event={event} open={open} />}
      />
      <SelectedAlert />
    </>
  );
}
