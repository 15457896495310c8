import type { ReactElement } from 'react';
import { HOME_PATH } from '../features/session/return-path';
import { LinkButton } from '../ui/button';
import { PublicPage } from '../ui/public-page';

export default function NotFoundPage(): ReactElement {
  return (
    <PublicPage
      title="404 Page Not Found"
      description="Did you forget to add the page to the router?"
    >
      <LinkButton variant="primary" to={HOME_PATH}>
        Go to the Dashboard
      </LinkButton>
    </PublicPage>
  );
}
