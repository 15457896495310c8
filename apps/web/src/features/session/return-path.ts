export const HOME_PATH = '/dashboard';

export function loginPath(from: string): string {
  return from === HOME_PATH ? '/login' : `/login?${new URLSearchParams({ next: from })}`;
}

/** Where to go after signing in. Anyone can write the link, so it may only name a page of ours. */
export function returnPath(next: string): string {
  return /^\/[a-z]/.test(next) ? next : HOME_PATH;
}
