import { messagesView } from '@parapet/api-client';
import { api } from '@parapet/core';
import type { ReactElement } from 'react';
import { MessageDetails } from '../features/inbox/message-details';
import { CountStat } from '../ui/count-stat';
import { Card } from '../ui/layout';
import { ViewList } from '../ui/list/view-list';
import { Notice } from '../ui/notice';
import { Page } from '../ui/page';
import { Stats } from '../ui/stat';
import { useViewer } from '../ui/viewer';

const COUNTS = [
  { label: 'Unread', note: 'Waiting for someone', q: 'unread:true' },
  { label: 'Support', note: 'From the Support Center', q: 'kind:support' },
  { label: 'Sales', note: 'From Contact Sales', q: 'kind:sales' },
  { label: 'All Messages', note: 'Each is kept for a year' },
];

function Messages(): ReactElement {
  return (
    <>
      <Card>
        <Stats>
          {COUNTS.map((count) => (
            <CountStat key={count.label} {...count} endpoint={api.messages.list} path="/inbox" />
          ))}
        </Stats>
      </Card>
      <ViewList
        view={messagesView}
        noun="Message"
        example="unread:true"
        details={(message) => <MessageDetails message={message} />}
      />
    </>
  );
}

export default function InboxPage(): ReactElement {
  const { name, operator } = useViewer().identity.organisation;
  return (
    <Page title="Inbox" description="What visitors sent through the contact and support forms.">
      {operator ? (
        <Messages />
      ) : (
        <Notice tone="info">
          The inbox belongs to the operator's organisation, and you are in {name}.
        </Notice>
      )}
    </Page>
  );
}
