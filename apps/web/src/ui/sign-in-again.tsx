import { ApiError } from '@parapet/api-client';
import { LogIn } from 'lucide-react';
import type { ReactElement } from 'react';
import { useLocation } from 'react-router-dom';
import { LinkButton } from './button';

/** The server wants a newer or more direct proof than this session has. */
export function needsSignInAgain(error: unknown): boolean {
  return error instanceof ApiError && error.code === 'sign_in_again';
}

/** Leads to the login, and from there back to this page. */
export function SignInAgain({ onClick }: { onClick?: () => void }): ReactElement {
  const { pathname, search } = useLocation();
  return (
    <LinkButton
      small
      icon={LogIn}
      to={`/login?${new URLSearchParams({ next: pathname + search })}`}
      state={{ again: true }}
      onClick={onClick}
    >
      Sign in again
    </LinkButton>
  );
}
