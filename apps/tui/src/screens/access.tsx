import {
  COUNTRY_CREDIT,
  loginAttemptsView,
  securityEventsView,
  sessionsView,
  usersView,
  type View,
} from '@parapet/api-client';
import { mayCall, type Endpoint, type LoginAttempt, type UserSession } from '@parapet/core';
import { useState, type ComponentType, type ReactElement } from 'react';
import { attemptDetails, sessionDetails } from '../details/access';
import { faint, gap, span } from '../text/line';
import { DetailsPanel, type DetailsProps } from '../ui/details-panel';
import { useKeys } from '../ui/keys/key-provider';
import { bind } from '../ui/keys/key-table';
import { Lines } from '../ui/lines';
import { ListBrowser } from '../ui/list-browser';
import { useShell } from '../ui/shell-context';
import type { ScreenProps, Size } from '../ui/space';
import { AlertDetails } from './alerts';

function SessionDetails({ item, ...place }: DetailsProps<UserSession>): ReactElement {
  return <DetailsPanel title="Session" details={sessionDetails(item)} {...place} />;
}

function AttemptDetails({ item, ...place }: DetailsProps<LoginAttempt>): ReactElement {
  return <DetailsPanel title="Login attempt" details={attemptDetails(item)} {...place} />;
}

interface AccessList {
  title: string;
  endpoint: Endpoint;
  draw: (size: Size) => ReactElement;
}

function list<Item>(view: View<Item>, Details?: ComponentType<DetailsProps<Item>>): AccessList {
  return {
    ...view,
    draw: (size) => <ListBrowser key={view.title} view={view} Details={Details} size={size} />,
  };
}

const LISTS = [
  list(sessionsView, SessionDetails),
  list(loginAttemptsView, AttemptDetails),
  list(securityEventsView, AlertDetails),
  list(usersView),
];
const TABS_AND_CREDIT = 2;

export function AccessScreen({ size }: ScreenProps): ReactElement {
  const { identity } = useShell();
  const [switches, setSwitches] = useState(0);
  useKeys([bind('nextList', () => setSwitches(switches + 1))]);
  const offered = LISTS.filter(({ endpoint }) => mayCall(identity, endpoint));
  const current = offered[switches % offered.length];
  const tabs = offered.flatMap((each) => [
    gap(2),
    each === current
      ? span(`[${each.title}]`, { tone: 'accent', bold: true })
      : faint(` ${each.title} `),
  ]);
  return (
    <>
      <Lines lines={[tabs]} />
      {current?.draw({ ...size, height: size.height - TABS_AND_CREDIT })}
      <Lines lines={[[gap(1), faint(COUNTRY_CREDIT)]]} />
    </>
  );
}
