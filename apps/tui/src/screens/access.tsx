import {
  COUNTRY_CREDIT,
  loginAttemptsView,
  securityEventsView,
  sessionsView,
  tokensView,
  usersView,
} from '@parapet/api-client';
import type { LoginAttempt, UserSession } from '@parapet/core';
import type { ReactElement } from 'react';
import { attemptDetails, sessionDetails } from '../details/access';
import { faint, gap } from '../text/line';
import { DetailsPanel, type DetailsProps } from '../ui/details-panel';
import { Lines } from '../ui/lines';
import { browse, type Listed, type NamedView } from '../ui/named-view';
import { AlertDetails } from './alerts/queue';

function SessionDetails({ item, ...place }: DetailsProps<UserSession>): ReactElement {
  return <DetailsPanel title="Session" details={sessionDetails(item)} {...place} />;
}

function AttemptDetails({ item, ...place }: DetailsProps<LoginAttempt>): ReactElement {
  return <DetailsPanel title="Login attempt" details={attemptDetails(item)} {...place} />;
}

/** The licence of the country data asks for this wherever countries are shown. */
function credited({ list, Screen }: Listed): Listed {
  return {
    list,
    Screen: ({ size }) => (
      <>
        <Screen size={{ ...size, height: size.height - 1 }} />
        <Lines lines={[[gap(1), faint(COUNTRY_CREDIT)]]} />
      </>
    ),
  };
}

export const ACCESS_VIEWS: NamedView[] = [
  {
    name: 'sessions',
    aliases: ['access'],
    about: 'Who is signed in to Parapet',
    web: '/access-control?tab=sessions',
    ...credited(browse(sessionsView, SessionDetails)),
  },
  {
    name: 'attempts',
    aliases: ['logins'],
    about: 'Attempts to sign in to Parapet',
    web: '/access-control?tab=attempts',
    ...credited(browse(loginAttemptsView, AttemptDetails)),
  },
  {
    name: 'security-events',
    about: 'Alerts about those sign-ins',
    web: '/access-control?tab=events',
    ...credited(browse(securityEventsView, AlertDetails)),
  },
  {
    name: 'users',
    aliases: ['people'],
    about: "Parapet's users",
    web: '/access-control?tab=users',
    ...browse(usersView),
  },
  {
    name: 'tokens',
    about: 'API tokens',
    web: '/access-control?tab=users',
    webPrefix: 'token-',
    ...browse(tokensView),
  },
];
