import { api, type Website } from '@parapet/core';
import type { ReactElement } from 'react';
import { Form } from '../../../ui/form/form';
import { toast } from '../../../ui/toast';
import { showPushAddress } from '../push-address';
import { repeatedHeader, websiteBody } from './website-body';
import { WebsiteFields } from './website-fields';

/** Adds a website, or changes `site`. */
export default function WebsiteForm({
  site,
  close,
}: {
  site?: Website;
  close: () => void;
}): ReactElement {
  return (
    <Form
      long
      endpoint={site ? api.websites.update : api.websites.create}
      params={site && { id: site.id }}
      submit={site ? 'Save' : 'Add Website'}
      pending={site ? 'Saving...' : 'Adding...'}
      check={repeatedHeader}
      prepare={websiteBody}
      onCancel={close}
      onDone={(saved) => {
        close();
        showPushAddress(saved);
        toast({ title: `${site ? 'Saved' : 'Monitoring'} ${saved.name}` });
      }}
    >
      <WebsiteFields site={site} />
    </Form>
  );
}
