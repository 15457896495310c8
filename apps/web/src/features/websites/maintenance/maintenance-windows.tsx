import { columnFacts, maintenanceWindowsView, text, time } from '@parapet/api-client';
import { api, type MaintenanceWindow } from '@parapet/core';
import { CalendarPlus, Pencil } from 'lucide-react';
import type { ReactElement } from 'react';
import { DialogButton } from '../../../ui/dialog-button';
import { Facts } from '../../../ui/facts';
import { Form } from '../../../ui/form/form';
import { ViewList } from '../../../ui/list/view-list';
import { toast } from '../../../ui/toast';
import { MaintenanceFields } from './maintenance-fields';
import { WebsiteNames } from './website-picker';

/** Adds a window, or edits `window`. */
function WindowButton({ window }: { window?: MaintenanceWindow }): ReactElement {
  const endpoint = window ? api.maintenanceWindows.update : api.maintenanceWindows.create;
  return (
    <DialogButton
      label={window ? 'Edit' : 'Plan Maintenance'}
      description={window?.name ?? maintenanceWindowsView.empty.hint}
      icon={window ? Pencil : CalendarPlus}
      needs={endpoint}
      item={window}
    >
      {(close) => (
        <Form
          long
          endpoint={endpoint}
          params={window && { id: window.id }}
          fixed={{ enabled: window?.enabled }}
          submit="Save"
          pending="Saving..."
          onCancel={close}
          onDone={({ name, startsAt }) => {
            close();
            toast({ title: startsAt ? `Saved ${name}` : `Saved ${name}, but no opening is ahead` });
          }}
        >
          <MaintenanceFields window={window} />
        </Form>
      )}
    </DialogButton>
  );
}

function details(window: MaintenanceWindow): ReactElement {
  return (
    <>
      <Facts
        facts={{
          ...columnFacts(maintenanceWindowsView, window),
          Ends: time(window.endsAt),
          'Last day': text(window.until),
        }}
      />
      {window.websiteIds.length > 0 && <WebsiteNames ids={window.websiteIds} />}
    </>
  );
}

export function MaintenanceWindows(): ReactElement {
  return (
    <ViewList
      view={maintenanceWindowsView}
      noun="Maintenance Window"
      example="repeat:weekly"
      toolbar={<WindowButton />}
      emptyAction={<WindowButton />}
      details={details}
      extraActions={(window) => <WindowButton window={window} />}
    />
  );
}
